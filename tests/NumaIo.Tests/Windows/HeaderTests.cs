using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;
using NumaIo.Platform.Windows;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Tests.Windows;

/// <summary>What NumaIo sends to Windows, against what the C compiler makes of the headers.</summary>
public class HeaderTests
{
    [Fact]
    public void Constants_and_property_keys_have_the_values_of_the_headers()
    {
        var lines = File.ReadAllLines(Path.Combine(Compiled.Folder, "constants.txt"));

        Assert.NotEmpty(lines);
        Assert.Equal(
            lines,
            lines
                .Select(line => line.Split('=')[0])
                .Select(name => $"{name}={Declared(name.Split('.')[0], name.Split('.')[1])}")
        );
    }

    [Fact]
    public void Inputs_have_the_layout_of_the_headers()
    {
        Assert.Equal(Compiled.Bytes("query-identify"), StorageQuery.IdentifyController());
        Assert.Equal(Compiled.Bytes("query-numa"), StorageQuery.For(StorageProperty.DeviceNuma));
        Assert.Equal(Compiled.Bytes("affinity-group-1"), new GroupAffinity(1, ulong.MaxValue).Encode());
        Assert.Equal(Compiled.Bytes("trace-start"), EtwSession.StartProperties(@"C:\t.etl", cpus: 8, limitMib: 100));
        Assert.Equal(Compiled.Bytes("trace-stop"), EtwSession.Properties());
        Assert.Equal(Compiled.Bytes("trace-sample-event"), EtwSession.SampleEvent());
        Assert.Equal(Compiled.Bytes("trace-privilege"), EtwSession.Enabling(0x1_0000_000B));
        Assert.Equal(Compiled.Bytes("disk-interface"), DeviceTreeCalls.DiskInterface.ToByteArray());
    }

    private static string Declared(string typeName, string member)
    {
        var type = typeof(WindowsHost)
            .Assembly.GetTypes()
            .Single(type =>
                type.Name == typeName
                && type.Namespace!.StartsWith(typeof(WindowsHost).Namespace!, StringComparison.Ordinal)
            );
        return type.GetProperty(member)?.GetValue(null) is DeviceProperty key
            ? Convert.ToHexString(MemoryMarshal.AsBytes<DeviceProperty>([key]))
            : (
                (IFormattable)
                    type.GetField(member, BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic)!
                        .GetRawConstantValue()!
            ).ToString("X", CultureInfo.InvariantCulture);
    }
}
