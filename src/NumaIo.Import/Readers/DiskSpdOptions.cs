using System.Globalization;
using NumaIo.Engines.DiskSpd;

namespace NumaIo.Import.Readers;

/// <summary>One setting of a DiskSpd profile, under the name and with the value that the XML gives it.</summary>
internal readonly record struct DiskSpdSetting(string Name, string Value);

/// <summary>Spells the settings that change a load as DiskSpd's switches, alike for its XML and its text.</summary>
internal static class DiskSpdOptions
{
    // The workload, its traits and its pinning hold these.
    private static readonly HashSet<string> HeldElsewhere =
    [
        "Path",
        "BlockSize",
        "WriteRatio",
        "RequestCount",
        "ThreadsPerFile",
        "ThreadCount",
        "RandomRatio",
        "Throughput",
        "ThinkTime",
        "DisableOSCache",
        "DisableAllCache",
        "WriteThrough",
        "DisableAffinity",
        "Affinity",
        "MeasureLatency",
        "CalculateIopsStdDev",
    ];

    private static readonly HashSet<string> Harmless =
    [
        "Duration",
        "Warmup",
        "Cooldown",
        "RandSeed",
        "IoBucketDuration",
        "Progress",
        "ResultFormat",
        "Verbose",
        "VerboseStats",
        "PrecreateFiles",
    ];

    private static readonly HashSet<string> WriteData = ["Pattern", "SizeInBytes", "FilePath", "RandomWriteData"];

    public static List<string> Of(DiskSpdTargetRequest target, IEnumerable<DiskSpdSetting> settings)
    {
        var set = settings.Where(setting => setting.Value is not ("false" or "0")).ToList();
        var options = set.Where(setting => !HeldElsewhere.Contains(setting.Name) && !Harmless.Contains(setting.Name))
            .Where(setting => target.WritePercent != 0 || !WriteData.Contains(setting.Name))
            .Select(setting => Switch(setting, target))
            .OfType<string>()
            .ToList();

        // Either of -L and -D makes DiskSpd time every I/O, as in NumaIo's own runs.
        var timed = set.Exists(setting => setting.Name is "MeasureLatency" or "CalculateIopsStdDev");
        return timed ? options : [.. options, "untimed"];
    }

    /// <summary>To two decimals, which is all that the text has from 2.1 on.</summary>
    public static string Size(string bytes)
    {
        if (!double.TryParse(bytes, CultureInfo.InvariantCulture, out var size))
        {
            return bytes;
        }

        string[] units = ["", "K", "M", "G", "T"];
        var power = 0;
        for (; size >= 1024 && power + 1 < units.Length; power++)
        {
            size /= 1024;
        }

        return size.ToString("0.##", CultureInfo.InvariantCulture) + units[power];
    }

    /// <summary>Null for a default.</summary>
    private static string? Switch(DiskSpdSetting setting, DiskSpdTargetRequest target) =>
        setting switch
        {
            ("Random" or "StrideSize", var step) when Size(step) == Size($"{target.BlockSize}") => null,
            ("Random", var alignment) => "-r" + Size(alignment),
            ("StrideSize", var stride) => "-s" + Size(stride),
            ("InterlockedSequential", _) => "-si",
            ("ThreadStride", var stride) => "-T" + Size(stride),
            ("ParallelAsyncIO", _) => "-p",
            ("BaseFileOffset", var start) => "-B" + Size(start),
            ("MaxFileSize", var end) => "-f" + Size(end),
            ("FileSize", var size) => "-c" + Size(size),
            ("Distribution", var ranges) => "-rd" + ranges,
            ("SequentialScan", _) => "-fs",
            ("RandomAccess", _) => "-fr",
            ("TemporaryFile", _) => "-ft",
            ("UseLargePages", _) => "-l",
            ("DisableLocalCache", _) => "-Sr",
            ("MemoryMappedIo", _) => "-Sm",
            ("FlushType", "ViewOfFile") => "-Nv",
            ("FlushType", "NonVolatileMemory") => "-Nn",
            ("FlushType", "NonVolatileMemoryNoDrain") => "-Ni",
            ("BypassIO", "Partial") => "-Sy",
            ("BypassIO", "Full") => "-SY",
            ("Pattern", "sequential" or "random") => null,
            ("Pattern", "zero") => "-Z",
            ("SizeInBytes", var size) => "-Z" + Size(size),
            ("FilePath", var path) => "write-data=" + DiskSpdRuns.Key(path),
            ("RandomWriteData", _) => "-Zr",
            ("BurstSize", var count) => "-i" + count,
            ("Throughput.unit", "IOPS") => $"-g{target.Limit}i",
            ("IOPriority", "3") or ("Weight", "1") => null,
            ("IOPriority", var priority) => "-I" + priority,
            ("CompletionRoutines", _) => "-x",
            ("IoRing", _) => "-u",


            ("AffinityTraversal", "Cpu")
            or
            ("AffinityTraversal.Group", "Fill")
            or ("AffinityTraversal.Efficiency", "PFirst") => null,
            ("AffinityTraversal", "CoreAware") => "-ac",
            ("AffinityTraversal.Group", "Span") => "-as",
            ("AffinityTraversal.Efficiency", "Unordered") => "-aup",
            ("BufferSeparation", "PDECacheLine") or ("GroupAffinity", _) => null,
            ("BufferSeparation", "SystemDefault") => "-bsn",
            ("ETW", _) => "-e",
            (var name, "true" or "") => name,
            var (name, value) => $"{name}={value}",
        };
}
