using System.Text.Json;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Figures;

public enum ModuleRole
{
    Driver,

    /// <summary>An optional layer that every I/O passes through.</summary>
    Filter,

    /// <summary>It works for the driver that called it.</summary>
    Library,
}

/// <summary>A row of kernel-modules.json: what a module is, and what to try when it costs much.</summary>
public sealed record KernelModule(
    IReadOnlyList<string> Names,
    string Is,
    string Try,
    ModuleRole Role = ModuleRole.Driver
)
{
    private static readonly Dictionary<string, KernelModule> Table = JsonSerializer
        .Deserialize<KernelModule[]>(
            typeof(KernelModule).Assembly.GetManifestResourceStream("kernel-modules.json")!,
            JsonFormat.Options
        )!
        .SelectMany(row => row.Names.Select(name => (name, row)))
        .ToDictionary();

    public static KernelModule? Named(string name) => Table.GetValueOrDefault(name);
}
