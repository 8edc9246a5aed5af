using System.Globalization;
using System.Text.RegularExpressions;

namespace NumaIo.Tracing.Perf;

/// <summary>Where a recording says that each module was loaded. When perf can read /proc/kcore, it prints their code as the kernel's.</summary>
internal sealed partial class ModuleRanges
{
    private const int MostModules = 4096;

    private readonly List<(ulong Start, ulong Length, string File)> modules = [];

    /// <summary>False when the line tells of no mapping.</summary>
    public bool Add(string line)
    {
        if (!line.Contains("PERF_RECORD_MMAP", StringComparison.Ordinal))
        {
            return false;
        }

        if (KernelMapping().Match(line) is { Success: true, Groups: var parts } && modules.Count < MostModules)
        {
            modules.Add((Hex(parts["start"]), Hex(parts["length"]), parts["file"].Value));
        }

        return true;
    }

    // A module's length counts its data, which newer kernels keep elsewhere, so ranges can overlap.
    public string? FileAt(ulong address) =>
        modules
            .Where(module => address >= module.Start && address - module.Start < module.Length)
            .DefaultIfEmpty()
            .MaxBy(module => module.Start)
            .File;

    private static ulong Hex(Group digits) => ulong.Parse(digits.ValueSpan, NumberStyles.AllowHexSpecifier, null);

    [GeneratedRegex(
        @"PERF_RECORD_MMAP2? -1/0: \[0x(?<start>[0-9a-f]{16})\(0x(?<length>[0-9a-f]{1,16})\) @ [^\]]{1,200}\]: \S{1,4} (?<file>\[[\w-]+\]|/.*\.ko(\.\w+)?)$"
    )]
    private static partial Regex KernelMapping();
}
