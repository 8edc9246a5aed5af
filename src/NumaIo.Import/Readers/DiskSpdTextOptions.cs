using System.Globalization;
using System.Text.RegularExpressions;
using NumaIo.Engines.DiskSpd;

namespace NumaIo.Import.Readers;

/// <summary>The settings in a text report's input parameters, and those that only its command line shows.</summary>
internal static partial class DiskSpdTextOptions
{
    private const string KnownSwitches = "aBbCcDdeFfghIijLlNnOoPpRrSsTtuvWwXxyZz";

    private static readonly (string Words, DiskSpdSetting Setting)[] Phrases =
    [
        ("measuringlatency", new("MeasureLatency", "true")),
        ("gatheringIOPS", new("CalculateIopsStdDev", "true")),
        ("calculatingIOPS", new("CalculateIopsStdDev", "true")),
        ("generatingrandomdata", new("RandomWriteData", "true")),
        ("zeroingwritebuffers", new("Pattern", "zero")),
        ("localsoftwarecachedisabled", new("DisableLocalCache", "true")),
        ("memorymappedI/O", new("MemoryMappedIo", "true")),
        ("usingparallelasync", new("ParallelAsyncIO", "true")),
        ("usinginterlocked", new("InterlockedSequential", "true")),
        ("FILE_FLAG_SEQUENTIAL_SCAN", new("SequentialScan", "true")),
        ("FILE_FLAG_RANDOM_ACCESS", new("RandomAccess", "true")),
        ("FILE_ATTRIBUTE_TEMPORARY", new("TemporaryFile", "true")),
        ("usingcompletionroutines", new("CompletionRoutines", "true")),
        ("IOpriority:verylow", new("IOPriority", "1")),
        ("IOpriority:low", new("IOPriority", "2")),
        ("BypassIO(allowpartial", new("BypassIO", "Partial")),
        ("BypassIO(full", new("BypassIO", "Full")),
        ("usingIoRing", new("IoRing", "true")),
        ("registeredbuffers", new("UseRegBuffer", "true")),
        ("assignment:core-aware", new("AffinityTraversal", "CoreAware")),
        (",spangroups", new("AffinityTraversal.Group", "Span")),
        (",noP/Eorder", new("AffinityTraversal.Efficiency", "Unordered")),
        (",E-coresfirst", new("AffinityTraversal.Efficiency", "EFirst")),
        (",fillP-coresfirst", new("AffinityTraversal.Efficiency", "FillPFirst")),
        (",fillE-coresfirst", new("AffinityTraversal.Efficiency", "FillEFirst")),
        ("bufferseparation:systemdefault", new("BufferSeparation", "SystemDefault")),
    ];

    private static readonly (string Label, string Name)[] Amounts =
    [
        ("burstsize:", "BurstSize"),
        ("writebuffersize:", "SizeInBytes"),
        ("(alignment:", "Random"),
        ("(alignment/stride:", "Random"),
        ("(stride:", "StrideSize"),
        ("basefileoffset:", "BaseFileOffset"),
        ("maxfilesize:", "MaxFileSize"),
        ("threadstridesize:", "ThreadStride"),
        ("weightinthreadpool:", "Weight"),
        ("completiondepth:", "CompletionDepth"),
    ];

    /// <summary>Those of a time span's first lines, or of one target's.</summary>
    public static IEnumerable<DiskSpdSetting> Of(Stretch part)
    {
        var text = part.Text.ToString();
        foreach (var (_, setting) in Phrases.Where(phrase => text.Contains(phrase.Words, StringComparison.Ordinal)))
        {
            yield return setting;
        }

        foreach (var (label, name) in Amounts)
        {
            if (
                text.IndexOf(label, StringComparison.Ordinal) is >= 0 and var at
                && Amount().Match(text, at + label.Length) is { Success: true } amount
            )
            {
                yield return new(name, Whole(Bytes(amount.Value)));
            }
        }

        foreach (Match line in NamedValue().Matches(text))
        {
            yield return line.Groups switch
            {
                var groups when groups["source"].Success => new("FilePath", groups["source"].Value),
                var groups when groups["flush"].Success => new(
                    "FlushType",
                    groups["flush"].Value.Replace("withnodrain", "NoDrain")
                ),
                var groups when groups["batch"].Success => new("IoRingBatchSize", groups["batch"].Value),
                _ => new("Throughput.unit", "IOPS"),
            };
        }

        if (text.Contains("IODistribution:", StringComparison.Ordinal))
        {
            var ranges = DistributionRange().Matches(text).Select(range => $"{range.Groups["share"]}/{Length(range)}");
            yield return new(
                "Distribution",
                (text.Contains("oftarget", StringComparison.Ordinal) ? "pct" : "abs") + string.Join(':', ranges)
            );
        }
    }

    /// <summary>The input parameters leave out -c, -l and -e, and -x at depth 1 or with a thread pool.</summary>
    public static IEnumerable<DiskSpdSetting> Of(string commandLine, IReadOnlyList<DiskSpdTargetRequest> targets)
    {
        // A wrapped line may have lost the blank between two switches, so they are found without blanks, and without the paths.
        var switches = DiskSpdRuns.Key(commandLine);
        foreach (var path in targets.Select(target => DiskSpdRuns.Key(target.Path)).Reverse())
        {
            switches = switches.LastIndexOf(path, StringComparison.Ordinal) is >= 0 and var at
                ? switches.Remove(at, path.Length)
                : switches;
        }

        foreach (Match found in Switch().Matches(Program().Replace(switches, "")))
        {
            var (letter, value) = (found.Value[1], found.Value[2..]);
            DiskSpdSetting? setting = (letter, value) switch
            {
                ('c', [.. var count, 'b' or 'B']) => new("FileSize", Whole(Bytes(count) * targets[0].BlockSize ?? 0)),
                ('c', _) => new("FileSize", Whole(Bytes(value))),
                ('l', "") => new("UseLargePages", "true"),
                ('x', "") => new("CompletionRoutines", "true"),
                ('e', _) => new("ETW", "true"),
                _ when !KnownSwitches.Contains(letter) => new($"-{letter}{value}", "true"),
                _ => null,
            };
            if (setting is not null)
            {
                yield return setting.Value;
            }
        }
    }

    private static string Length(Match range) =>
        range.Groups["to"].Value == "end"
            ? "0"
            : DiskSpdOptions.Size(Whole(Bytes(range.Groups["to"].Value) - Bytes(range.Groups["from"].Value)));

    private static double Bytes(string text)
    {
        var amount = Amount().Match(text);
        var power = amount.Groups["unit"].Success
            ? "KMGT".IndexOf(amount.Groups["unit"].Value, StringComparison.OrdinalIgnoreCase) + 1
            : 0;
        return (SqueezedText.Number(amount.Groups["number"]) ?? 0) * Math.Pow(1024, power);
    }

    private static string Whole(double number) => number.ToString("0", CultureInfo.InvariantCulture);

    [GeneratedRegex(@"\G(?<number>[0-9]{1,20}(\.[0-9]{1,2})?)((?<unit>[KMGTkmgt])(iB|\z))?")]
    private static partial Regex Amount();

    [GeneratedRegex(
        "writebuffersource:'(?<source>.{1,300}?)'|flushmode:Flush(?<flush>ViewOfFile|NonVolatileMemory(withnodrain)?)|batchsize:(?<batch>[0-9]+%?)|rate-limitedto[0-9]+IOPS"
    )]
    private static partial Regex NamedValue();

    [GeneratedRegex(@"(?<share>[0-9]{1,3})%ofIO=>\[(?<from>[0-9.KMGTiB]+)%?-(?<to>[0-9.KMGTiB]+|end)")]
    private static partial Regex DistributionRange();

    [GeneratedRegex(@"\A.*diskspd", RegexOptions.IgnoreCase)]
    private static partial Regex Program();

    // A piece of a path, an event's name or a redirection is no switch.
    [GeneratedRegex(@"[-/][A-Za-z]([0-9]+[KMGTBkmgtb]?|(?<=e)[A-Z_]+|(?<=e)[pqsc])?(?=[-/>|]|2>|\z)")]
    private static partial Regex Switch();
}
