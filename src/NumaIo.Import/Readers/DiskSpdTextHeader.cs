using System.Text.RegularExpressions;
using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Import.Readers;

/// <summary>What a text report says before its results. Any part may have been cut out.</summary>
internal sealed partial record DiskSpdTextHeader(Stretch? Command = null, Stretch? Input = null, Stretch? System = null)
{
    public string? CommandLine =>
        Command is { } part
            ? BlankLine()
                .Split(part.Source.Original(part.Start + "CommandLine:".Length, part.End).ToString())[0]
                .ReplaceLineEndings("")
                .Trim()
            : null;

    public string? Host =>
        System?.Find(HostLine()) is { Success: true } line ? System.Source.Spelt(line.Groups[1]) : null;

    public DateTimeOffset? Time => DiskSpdRuns.Time(System?.Find(TimeLine()).Groups[1].Value);

    public int? CpuCount => System is null ? null : SqueezedText.Whole(System.Find(CpuCountLine()).Groups[1]);

    /// <summary>Whether it speaks of an affinity that is not a plain list, as 2.0.15 and 2.3 can.</summary>
    public bool MentionsAffinity => Input?.Has("affinity") == true;

    /// <param name="timeSpan">From 1; null when the results have lost their heading.</param>
    public DiskSpdRequest? Request(int? timeSpan)
    {
        var spans = Input?.SplitBefore(SpanLine()) ?? [];
        var span = timeSpan is null
            ? (spans is [var only] ? only : null)
            : spans.Find(one => SqueezedText.Whole(one.Find(SpanLine()).Groups[1]) == timeSpan);
        var targets = span?.SplitBefore(PathLine()).ConvertAll(Target) ?? [];
        if (span is null || targets.Count == 0 || targets.Contains(null))
        {
            return null;
        }

        var head = span with { End = span.Find(PathLine()).Index };
        var list = head.Find(AffinityLine()).Groups[1];
        var cpus = list
            .Value.Split(',', StringSplitOptions.RemoveEmptyEntries)
            .Select(cpu => cpu.Split('/').Select(int.Parse).ToArray());
        List<DiskSpdTargetRequest> whole = [.. targets.OfType<DiskSpdTargetRequest>()];
        List<DiskSpdSetting> common =
        [
            .. DiskSpdTextOptions.Of(head),
            .. DiskSpdTextOptions.Of(CommandLine ?? "", whole),
            new(
                "ExperimentFlags",
                Command?.Find(ExperimentLine()) is { Success: true } flags ? flags.Groups[1].Value : "0"
            ),
        ];
        var withOptions = whole.Zip(span.SplitBefore(PathLine()), (target, part) =>
            target with
            {
                Options = DiskSpdOptions.Of(target, common.Concat(DiskSpdTextOptions.Of(part))),
            }
        );
        return new(Setting(head, "duration:"), Setting(head, "warmuptime:"), null, 0, [.. withOptions])
        {
            CpuList = [.. cpus.Select(cpu => new CpuId(cpu[0], cpu[1]))],
            Unpinned = head.Has("affinitydisabled"),
            PoolThreads = Setting(head, "threadpoolwith"),
            PoolDepth = Setting(head, "operationsperthread:") is > 0 and var depth ? depth : null,
        };
    }

    private static DiskSpdTargetRequest? Target(Stretch target)
    {
        if (!target.Has("cache") || !(target.Has("randomI/O") || target.Has("sequentialI/O")))
        {
            return null;
        }

        return new(
            target.Source.Spelt(target.Find(PathLine()).Groups[1]),
            Units.TrySize(target.Find(BlockLine()).Groups[1].Value, out var size) ? size : null,
            Setting(target, "threadsperfile:"),
            Setting(target, "operationsperthread:") ?? Setting(target, "operations:"),
            target.Has("performingreadtest") ? 0
                : target.Has("performingwritetest") ? 100
                : Mix(target),
            Random: target.Has("usingrandomI/O"),
            Unbuffered: target.Find(UnbufferedLine()).Success
        )
        {
            WriteThrough = target.Has("writethroughon") || target.Has("writecachedisabled"),
            RandomPercent = Setting(target, "sequentialI/O("),
            Limit = Setting(target, "rate-limitedto"),
            ThinkMilliseconds = Setting(target, "thinktime:") is > 0 and var pause ? pause : null,
        };
    }

    // Early versions put the writes first.
    private static int? Mix(Stretch target) =>
        Setting(target, "write/readratio:") ?? 100 - Setting(target, "read/writeratio:");

    private static int? Setting(Stretch part, string label)
    {
        var value = part.Text.IndexOf(label) is >= 0 and var at ? part.Text[(at + label.Length)..] : [];
        return
            value.IndexOfAnyExceptInRange('0', '9') is > 0 and var digits
            && int.TryParse(value[..digits], out var number)
            ? number
            : null;
    }

    [GeneratedRegex(@"\n\s*\n")]
    private static partial Regex BlankLine();

    [GeneratedRegex("computername:(.{1,64}?)(?=starttime:|processorname:)")]
    private static partial Regex HostLine();

    [GeneratedRegex("starttime:([0-9/:]{18})")]
    private static partial Regex TimeLine();

    [GeneratedRegex("cpucount:([0-9]+)corecount")]
    private static partial Regex CpuCountLine();

    [GeneratedRegex(@"ExperimentFlags:0x[0-9a-f]+\(([0-9]+)\)")]
    private static partial Regex ExperimentLine();

    [GeneratedRegex("timespan:([0-9]+)")]
    private static partial Regex SpanLine();

    [GeneratedRegex("path:'(.+?)'thinktime")]
    private static partial Regex PathLine();

    [GeneratedRegex(@"\(group/core\):([0-9]{1,5}/[0-9]{1,3}(,[0-9]{1,5}/[0-9]{1,3})*)(?![0-9,/])")]
    private static partial Regex AffinityLine();

    [GeneratedRegex("blocksize:([0-9.]+([KMG]iB)?)")]
    private static partial Regex BlockLine();

    [GeneratedRegex("(?<!local)software(andhardware(write)?)?cachedisabled")]
    private static partial Regex UnbufferedLine();
}
