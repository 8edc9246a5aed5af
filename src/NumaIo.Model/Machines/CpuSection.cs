using NumaIo.Model.Reading;

namespace NumaIo.Model.Machines;

/// <summary>The <c>cpus</c> of a machine file, and the checks that they describe a machine that could exist.</summary>
internal static class CpuSection
{
    private static readonly ValueRule<int> Number = Expect.Whole(0, ushort.MaxValue);

    private static readonly ValueRule<int> WindowsIndex =
        Expect.Whole(0, 63) with { Fix = _ => "A Windows processor group holds at most 64 CPUs. Use 0 to 63, and start again at 0 in the next group." };

    private static readonly ValueRule<int> LinuxGroup = Expect.Whole(0, 0) with { Fix = _ => "Linux has no processor groups. Use 0, with the kernel's CPU number as the index." };

    public static List<Cpu> Read(Field root, OsKind? os)
    {
        var list = root["cpus"];
        var fields = list.Items();
        if (fields.Count == 0)
        {
            list.Problem("the machine has no CPUs. List each as { \"group\": 0, \"index\": 0, \"core\": 0, \"l3\": 0, \"node\": 0, \"package\": 0 }.");
        }

        var cpus = new List<Cpu>();
        var places = new Dictionary<CpuId, string>();
        var cores = new Dictionary<int, Cpu>();
        foreach (var field in fields)
        {
            if (ReadCpu(field, os) is not { } cpu)
            {
                continue;
            }

            if (!places.TryAdd(cpu.Id, field.Path))
            {
                field.Problem($"group {cpu.Group}, index {cpu.Index} is already {places[cpu.Id]}. Give each CPU an index of its own.");
            }
            else if (!cores.TryAdd(cpu.Core, cpu) && Split(cores[cpu.Core], cpu) is { } split)
            {
                field["core"].Problem($"core {cpu.Core} is in {split} (see {places[cores[cpu.Core].Id]}). Number cores across the whole machine, and keep SMT siblings together.");
            }

            cpus.Add(cpu);
        }

        return cpus;
    }

    private static Cpu? ReadCpu(Field field, OsKind? os)
    {
        int? Value(string key, ValueRule<int> rule) => field.Required(key, "0").As(rule);

        var values = (
            Value("group", os == OsKind.Linux ? LinuxGroup : Number),
            Value("index", os == OsKind.Windows ? WindowsIndex : Number),
            Value("core", Expect.Whole(0)),
            Value("l3", Expect.Whole(0)),
            Value("node", Number),
            Value("package", Expect.Whole(0)));
        var allowed = field["allowed"].As(Expect.Boolean) ?? true;
        field.RefuseMisspeltKeys();
        return values is ({ } group, { } index, { } core, { } l3, { } node, { } package) ? new(group, index, core, l3, node, package) { Allowed = allowed } : null;
    }

    private static string? Split(Cpu first, Cpu sibling) =>
        first.Node != sibling.Node ? $"nodes {first.Node} and {sibling.Node}"
        : first.Package != sibling.Package ? $"packages {first.Package} and {sibling.Package}"
        : first.L3 != sibling.L3 ? $"L3 domains {first.L3} and {sibling.L3}"
        : null;
}
