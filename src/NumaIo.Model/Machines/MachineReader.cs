using NumaIo.Model.Reading;
using NumaIo.Model.Text;

namespace NumaIo.Model.Machines;

/// <summary>Reads a machine file, as <c>numaio topology --json</c> wrote it or as a person corrected it.</summary>
public static class MachineReader
{
    public const string ErrorId = "machine-invalid";

    // One slip of search and replace can spoil every CPU.
    private const int MostProblemsShown = 40;

    internal static ValueRule<long> Bytes { get; } = new(
        text => Units.TryWhole(text, out var bytes) && bytes >= 0 ? bytes : null,
        _ => "Use a whole number of bytes, 0 or more, or null when it is unknown.");

    /// <summary>Throws one error that lists every problem.</summary>
    public static Machine Read(byte[] bytes, string fileName)
    {
        var problems = new List<string>();
        var root = JsonFile.Read(bytes, fileName, ErrorId, problems);
        var machine = root.HasFormatUpTo(Machine.CurrentFormat) ? Read(root) : null;
        if (problems.Count > MostProblemsShown)
        {
            throw new NumaIoException(ErrorId, $"The machine file has {problems.Count} problems. The first {MostProblemsShown} are:"
                + string.Concat(problems.Take(MostProblemsShown).Select(problem => "\n  - " + problem)));
        }

        NumaIoException.ThrowIfAny(ErrorId, "The machine file", problems);
        return machine!;
    }

    private static Machine Read(Field root)
    {
        var host = root.Required("host", "{ \"os\": \"windows\" }");
        var os = host.Required("os", "\"windows\"").As(Expect.Word<OsKind>());
        var machine = new Machine
        {
            Synthetic = root["synthetic"].As(Expect.Boolean) ?? false,
            Description = root["description"].Prose(),
            Host = ReadHost(host, os ?? default),
            Cpus = CpuSection.Read(root, os),
            Nodes = ReadNodes(root["nodes"]),
            Drives = DriveSection.Read(root["drives"]),
            Unknowns = [.. root["unknowns"].Items().Select(ReadUnknown)],
        };
        root.RefuseMisspeltKeys();
        return machine;
    }

    private static HostInfo ReadHost(Field field, OsKind os)
    {
        var host = new HostInfo
        {
            Name = field["name"].Prose(),
            Os = os,
            OsBuild = field["osBuild"].As(Expect.Whole(0)),
            OsVersion = field["osVersion"].Prose(),
            CpuModel = field["cpuModel"].Prose(),
            L3Bytes = field["l3Bytes"].As(Bytes),
            SystemVendor = field["systemVendor"].Prose(),
            SystemModel = field["systemModel"].Prose(),
            BiosVersion = field["biosVersion"].Prose(),
            BootId = field["bootId"].Prose(),
        };
        field.RefuseMisspeltKeys();
        return host;
    }

    private static List<NumaNode> ReadNodes(Field list)
    {
        var nodes = new List<NumaNode>();
        var ids = new HashSet<int>();
        foreach (var field in list.Items())
        {
            var id = field.Required("id", "0").As(Expect.Whole(0));
            if (id is not null && !ids.Add(id.Value))
            {
                field["id"].Problem($"node {id} is listed twice. Remove one of them.");
            }

            nodes.Add(new(id ?? 0, field["memoryBytes"].As(Bytes), ReadDistances(field["distances"])));
            field.RefuseMisspeltKeys();
        }

        return nodes;
    }

    private static Dictionary<int, int>? ReadDistances(Field field)
    {
        var distances = new Dictionary<int, int>();
        foreach (var (key, value) in field.Entries())
        {
            if (Expect.Whole(0).Parse(key) is not { } node || !distances.TryAdd(node, value.As(Expect.Whole(0)) ?? 0))
            {
                value.Problem("the key is not the number of a further node. Use { \"0\": 10, \"1\": 32 }.");
            }
        }

        return field.IsPresent ? distances : null;
    }

    private static Unknown ReadUnknown(Field field)
    {
        var unknown = new Unknown(field["what"].Prose() ?? "", field["reason"].Prose() ?? "");
        field.RefuseMisspeltKeys();
        return unknown;
    }
}
