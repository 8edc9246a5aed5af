using System.Collections;
using System.Text;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Reading;

public class MachineReaderTests
{
    private const string Minimal = """
        { "formatVersion": 1,
          "host": { "name": "lab-01", "os": "Windows", "osBuild": 17763, "cpuModel": "AMD EPYC 7702P" },
          "cpus": [ { "group": 0, "index": 0, "core": 0, "l3": 0, "node": 0, "package": 0 },
                    { "group": 0, "index": 1, "core": 0, "l3": 0, "node":0, "package": 0 } ],
          "drives": [ { "serial": "S1", "model": "Example", "path": "#1", "bus": "NVMe", "node": null, "capacityBytes": 1920383410176, "inUse": [] },
                      { "serial": "S1", "path": "#2", "node": 3 } ] }
        """;

    private int counter;

    [Fact]
    public void The_basic_fields_are_enough_and_further_ones_pass()
    {
        var machine = Read(Minimal.Replace("\"index\"", "\"temperature\": 40, \"mode\": 1, \"index\"", StringComparison.Ordinal));

        Assert.Equal((OsKind.Windows, 17763), (machine.Host.Os, machine.Host.OsBuild));
        Assert.Equal([new(0, 0, 0, 0, 0, 0), new Cpu(0, 1, 0, 0, 0, 0)], machine.Cpus);
        Assert.Equal([(true, null, 1920383410176), (false, 3, null)], machine.Drives.Select(drive => (drive.IsNvme, drive.Node, drive.CapacityBytes)));
    }

    [Fact]
    public void Every_field_of_the_records_survives_a_round_trip()
    {
        var filled = (Machine)Filled(typeof(Machine), null);
        var machine = filled with { FormatVersion = Machine.CurrentFormat, Cpus = [filled.Cpus[0] with { Index = 63, Allowed = false }] };
        foreach (var json in new[] { machine, Synthetic.Machine(cores: 128), machine with { Host = new() { Os = OsKind.Linux }, Cpus = [new(0, 900, 0, 0, 0, 0)] } }.Select(JsonFormat.Write))
        {
            Assert.Equal(json, JsonFormat.Write(Read(json)));
        }
    }

    [Fact]
    public void A_blank_serial_is_unknown() => Assert.Null(Read(Minimal.Replace("S1", " ", StringComparison.Ordinal)).Drives[0].Serial);

    [Theory]
    [InlineData("\"formatVersion\": 1", "\"formatVersion\": 2", "format 2 is newer")]
    [InlineData("\"os\": \"Windows\", ", "", "line 2, host.os: a value is required")]
    [InlineData("\"cpus\"", "\"processors\"", "no CPUs")]
    [InlineData("\"index\": 1", "\"index\": 0", "line 4, cpus[1]: group 0, index 0 is already cpus[0]")]
    [InlineData("\"index\": 1", "\"index\": 64", "at most 64 CPUs")]
    [InlineData("\"node\":0", "\"node\": 1", "core 0 is in nodes 0 and 1")]
    [InlineData("\"node\":0,", "", "cpus[1].node: a value is required")]
    [InlineData("#2", "#1", "already the path of drives[0]")]
    [InlineData("\"node\": 3", "\"node\": -1", "null when it is unknown")]
    [InlineData("\"node\": 3", "\"ndoe\": 3", "Did you mean \"node\"?")]
    [InlineData("\"node\": 3", "\"numaNode\": 3", "Did you mean \"node\"?")]
    [InlineData("\"node\": null", "\"node\": null, \"ndoe\": 3", "Did you mean \"node\"?")]
    [InlineData("\"inUse\"", "\"in_use\"", "Did you mean \"inUse\"?")]
    [InlineData("\"inUse\": []", "\"inUse\": false", "[] for a free drive")]
    [InlineData("1920383410176", "-1", "0 or more")]
    public void A_bad_correction_is_refused_with_its_place_and_fix(string old, string replacement, string expected)
    {
        var message = Refusal(Minimal.Replace(old, replacement, StringComparison.Ordinal));
        Assert.Contains("has a problem", message);
        Assert.Contains(expected, message);
    }

    [Fact]
    public void All_problems_come_at_once_and_a_flood_is_cut_short()
    {
        var message = Refusal(JsonFormat.Write(Synthetic.Machine(cores: 64)).Replace("\"l3\": ", "\"l3\": -1", StringComparison.Ordinal));
        Assert.Contains("has 64 problems", message);
        Assert.Equal(41, message.Split('\n').Length);
    }

    private static Machine Read(string json) => MachineReader.Read(Encoding.UTF8.GetBytes(json), "m.json");

    private static string Refusal(string json)
    {
        var error = Assert.Throws<NumaIoException>(() => Read(json));
        Assert.Equal("machine-invalid", error.Id);
        return error.Message;
    }

    // Sets every property by reflection to something other than its default, so that one added later fails until the reader knows it.
    private object Filled(Type declared, object? current)
    {
        var type = Nullable.GetUnderlyingType(declared) ?? declared;
        var parts = type.GetGenericArguments();
        switch (Type.GetTypeCode(type))
        {
            case var _ when type.IsEnum:
                return Enum.GetValues(type).GetValue(0)!;
            case TypeCode.Boolean:
                return current is not true;
            case TypeCode.String:
                return $"text {++counter}";
            case not TypeCode.Object:
                return Convert.ChangeType(++counter, type, null);
            case var _ when parts.Length == 1:
                var list = (IList)Activator.CreateInstance(typeof(List<>).MakeGenericType(parts))!;
                list.Add(Filled(parts[0], null));
                return list;
            case var _ when parts.Length == 2:
                var map = (IDictionary)Activator.CreateInstance(typeof(Dictionary<,>).MakeGenericType(parts))!;
                map.Add(Filled(parts[0], null), Filled(parts[1], null));
                return map;
        }

        var constructor = type.GetConstructors().Single();
        var record = constructor.Invoke(new object?[constructor.GetParameters().Length]);
        foreach (var property in type.GetProperties().Where(property => property.CanWrite))
        {
            property.SetValue(record, Filled(property.PropertyType, property.GetValue(record)));
        }

        return record;
    }
}
