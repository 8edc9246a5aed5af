using System.Text.RegularExpressions;
using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Import.Readers;

/// <summary>One run for each time span of a text report, or for what is left of one.</summary>
internal sealed partial class DiskSpdTextRuns
{
    public const string CutShort = "The DiskSpd report is cut short before its I/O figures.";

    private readonly DiskSpdTextParts _parts;
    private readonly IoTable? _all;
    private readonly IoTable? _reads;
    private readonly IoTable? _writes;
    private readonly LatencyTables _latency;
    private readonly DiskSpdRequest? _request;
    private readonly double? _seconds;

    private DiskSpdTextRuns(DiskSpdTextParts parts)
    {
        IoTable? Table(Landmark kind) => parts[kind] is { } table ? IoTable.Read(table) : null;
        var (all, reads) = (Table(Landmark.TotalIo), Table(Landmark.ReadIo));
        (_parts, _writes) = (parts, Table(Landmark.WriteIo));
        _latency = new(parts.LatencyTables);
        _seconds = parts[Landmark.Time] is { } time ? SqueezedText.Number(time.Find(SecondsLine()).Groups[1]) : null;

        // Parameters that do not name every target are incomplete, or another run's.
        var request = parts.Header.Request(parts.TimeSpan);
        var asked = request?.Targets.Select(target => DiskSpdRuns.Key(target.Path)).ToHashSet() ?? [];
        _request = (all?.Threads ?? []).All(row => asked.Contains(DiskSpdRuns.Key(row.Path))) ? request : null;

        // A cut can join the start of one table to the total of a later one. It has not when the next title is there, or the report ends here,
        // and it does no harm when all I/O went one way.
        var writePercent = DiskSpdRuns.Workload(_request).WritePercent;
        var endsEarly = _writes is null && parts.LatencyTables.Count == 0;
        _reads = _writes is not null || endsEarly || (writePercent == 0 && reads?.Total?.Ios > 0) ? reads : null;
        _all =
            reads is not null
            || endsEarly
            || all is { IsWhole: true } or { Threads.Count: 0 }
            || (writePercent is 0 or 100 && all?.Total?.Ios > 0)
                ? all
                : null;
    }

    public static IEnumerable<(int At, ImportedRun Run)> Read(string text)
    {
        var squeezed = new SqueezedText(text);
        var previous = 0;
        var all = DiskSpdTextParts.Split(squeezed);
        DiskSpdTextHeader? warnedOfCpu = null;
        foreach (var parts in all)
        {
            // DiskSpd's error output comes before its report, or inside it when the two streams were merged.
            var whole = parts.Whole;

            // The warning is printed once for all time spans. One that follows the tables is the next report's, if there is one.
            var before = whole with
            {
                Start = previous,
                End = parts == all[^1] ? whole.End : parts[Landmark.Cpu]?.Start ?? whole.Start,
            };
            warnedOfCpu = before.Has(DiskSpdRuns.PartialCpuSign) ? parts.Header : warnedOfCpu;
            if (new DiskSpdTextRuns(parts).Run(squeezed.Original(previous, whole.End).ToString()) is { } run)
            {
                if (ReferenceEquals(warnedOfCpu, parts.Header) && run.Failure is null)
                {
                    run = run with
                    {
                        Source = run.Source with { Cpu = null },
                        Cpu = null,
                        Warnings = [.. run.Warnings, DiskSpdRuns.PartialCpu],
                    };
                }

                yield return (
                    squeezed.PlaceOf(whole.Start),
                    run with
                    {
                        Text = squeezed.Original(
                            parts.Header.Command?.Start ?? parts.Header.Input?.Start ?? whole.Start,
                            whole.End
                        ),
                    }
                );
            }

            previous = parts[Landmark.Results]?.Start ?? whole.Start;
        }
    }

    private ImportedRun? Run(string messages)
    {
        var header = _parts.Header;
        var (procCount, threads) = (Count(ProcCountLine()), Count(ThreadCountLine()));
        var cpu = _parts[Landmark.Cpu] is { } table
            ? CpuTable.Read(table, header.CpuCount ?? procCount, tellsTopology: header.CpuCount is not null)
            : null;
        var machine = ImportedMachines.DiskSpd(header.Host, cpu?.Topology);
        var paths = _request?.Targets.Select(target => target.Path).ToList()
            ?? (_all is { IsWhole: true } ? [.. _all.Threads.Select(row => row.Path).DistinctBy(DiskSpdRuns.Key)] : []);
        var lostTargets =
            _request is { PoolThreads: null }
            && threads > _request.Targets.Sum(target => (long?)target.Threads ?? int.MaxValue);
        var percentiles = _latency.Total(
            untitledIsTotal: _parts.Whole.Has("|MB/s|"),
            oneTarget: paths.Count == 1 && !lostTargets
        );
        var sum = Sum();
        var total = sum is null ? null : Measure(sum, _reads?.Total, _writes?.Total, percentiles);
        var loose = new LooseFigures(
            _seconds,
            _reads?.Total?.Iops,
            _writes?.Total?.Iops,
            LatencyTables.Read(percentiles, null, null, null).Total.At(99)
        );
        var drives = Drives(paths, lostTargets ? null : total, lostTargets ? [] : CpuList(cpu));
        var source = DiskSpdRuns.Source(header.Host, header.Time, _request, drives, total, cpu?.Mean);
        var run = new ImportedRun
        {
            Source = source with
            {
                CommandLine = header.CommandLine,
                Workload = _request is null ? WorkloadOfTables(sum) : source.Workload,
            },

            // The text has no version number, but its layout tells on which side of the change in 2.2 it is.
            EngineVersion = (header.CpuCount, procCount) switch
            {
                (not null, _) => "2.2 or later",
                (_, not null) => "2.1 or earlier",
                _ => null,
            },
            Total = total,
            Loose = total is null ? loose : null,
            Drives = drives,
            Placement = DiskSpdRuns.PlacementOf(_request, machine),
            TotalThreads = threads,
            Cpu = cpu?.Usage,
            Machine = machine,
            Warnings = (total, lostTargets) switch
            {
                (null, _) => ["the Total IO table is missing or damaged, so the total rates are unknown."],
                (_, true) =>
                [
                    $"it counts {threads} threads, more than its targets have. If targets were cut out, the drive count is too low.",
                ],
                _ => [],
            },
        };
        if (_parts[Landmark.Results]?.Has("interruptedbeforethemeasurements") == true)
        {
            return run.Failed(DiskSpdRuns.NothingMeasured(messages));
        }

        if (total is null && loose is { ReadIops: null, WriteIops: null, P99LatencyMs: null })
        {
            return header.Input is null && _parts[Landmark.Results] is null && _parts[Landmark.Time] is null
                ? null
                : run.Failed(CutShort);
        }

        // Without the block size, failed I/Os show only in DiskSpd's warning and in bytes that are not a whole number for each I/O.
        var warned =
            _request is null
            && sum is { Ios: > 0 }
            && sum.Bytes % sum.Ios != 0
            && messages.Contains("bytes instead of", StringComparison.Ordinal);
        return
            (warned ? DiskSpdRuns.FailedIos : DiskSpdRuns.Rejection(_request, _seconds, sum?.Bytes, sum?.Ios))
                is { } failure
            ? run.Failed(failure)
            : run;
    }

    private IoRow? Sum() =>
        (_all?.Total, _reads?.Total, _writes?.Total, DiskSpdRuns.Workload(_request).WritePercent) switch
        {
            ({ } all, { } reads, { } writes, _) when all.Ios != reads.Ios + writes.Ios => null,
            ({ } all, _, _, _) => all,
            (_, { } reads, { } writes, _) => IoRow.Sum([reads, writes]),
            (_, { } reads, _, 0) => reads,
            (_, _, { } writes, 100) => writes,
            _ => null,
        };

    // A mix only comes near the share that was asked for, so it tells runs apart without standing in for that share.
    private WorkloadValues WorkloadOfTables(IoRow? sum)
    {
        var values = new WorkloadValues(BlockSize: BlockSize(sum));
        if (
            sum is not { Ios: > 0 }
            || (_writes?.Total?.Ios ?? sum.Ios - _reads?.Total?.Ios) is not { } writes
            || writes < 0
            || writes > sum.Ios
        )
        {
            return values;
        }

        var percent = 100 * writes / sum.Ios;
        return percent is 0 or 100
            ? values with
            {
                WritePercent = (int)percent,
            }
            : values with
            {
                Traits = values.Traits.WithOptions([$"about {(int)Math.Round(percent / 5) * 5}% writes"]),
            };
    }

    private int? BlockSize(IoRow? sum) =>
        sum is { Ios: > 0 }
        && sum.Bytes % (sum.Ios * 512) == 0
        && sum.Bytes / sum.Ios is > 0 and <= int.MaxValue
        && (_all?.Threads ?? []).All(row => row.Ios == 0 || row.Bytes / row.Ios == sum.Bytes / sum.Ios)
            ? (int)(sum.Bytes / sum.Ios)
            : null;

    private Measurement Measure(IoRow all, IoRow? reads, IoRow? writes, Stretch? percentiles)
    {
        var latency = LatencyTables.Read(percentiles, all, reads, writes);

        // Without the tables of reads and writes, an empty column still shows that all I/O went one way.
        double? Count(IoRow? row, LatencyColumn column) =>
            (double?)row?.Ios ?? (latency.Total.PercentilesMs.Count > 0 && column.PercentilesMs.Count == 0 ? 0 : null);
        var rates = new Measurement
        {
            Seconds = _seconds,
            Iops = all.Iops,
            ReadIops = reads?.Iops,
            WriteIops = writes?.Iops,
            MibPerSecond = all.MibPerSecond,
        };
        return latency.ApplyTo(rates, (double)all.Ios, Count(reads, latency.Read), Count(writes, latency.Write));
    }

    private List<ImportedDrive> Drives(List<string> paths, Measurement? total, IReadOnlyList<CpuId> list)
    {
        var targets = paths
            .Select((path, position) => (Path: path, Cpus: DiskSpdRuns.Pinning(_request, position, list)))
            .ToLookup(target => DiskSpdRuns.Key(target.Path));
        Measurement? Share(string key)
        {
            IoRow? Part(IoTable? table) =>
                table is { IsWhole: true }
                && table.Threads.Where(row => DiskSpdRuns.Key(row.Path) == key).ToList() is [_, ..] rows
                    ? IoRow.Sum(rows)
                    : null;
            return Part(_all) is { } all
                ? Measure(all, Part(_reads), Part(_writes), _latency.Of(key, targets.Select(target => target.Key)))
                : null;
        }

        return
        [
            .. targets.Select(target => new ImportedDrive(
                target.First().Path,
                total is null || targets.Count == 1 ? total : Share(target.Key),
                [.. target.SelectMany(one => one.Cpus)]
            )),
        ];
    }

    // Without a list, DiskSpd up to 2.2 pins to every CPU in turn. 2.3, which speaks of an effective affinity, has an order of its own.
    private IReadOnlyList<CpuId> CpuList(CpuTable? cpu) =>
        _parts.Whole.Has("effectiveaffinity") ? []
        : _parts.Header.MentionsAffinity ? _request?.CpuList ?? []
        : [.. (cpu?.Usage ?? []).Select(usage => new CpuId(usage.Group, usage.Index))];

    private int? Count(Regex line) =>
        _parts[Landmark.Time] is { } time ? SqueezedText.Whole(time.Find(line).Groups[1]) : null;

    [GeneratedRegex(@"actualtesttime:([0-9]{1,9}\.[0-9]{2})s")]
    private static partial Regex SecondsLine();

    [GeneratedRegex("threadcount:([0-9]+)")]
    private static partial Regex ThreadCountLine();

    [GeneratedRegex("proccount:([0-9]+)")]
    private static partial Regex ProcCountLine();
}
