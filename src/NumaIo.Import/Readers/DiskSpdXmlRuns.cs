using System.Text.RegularExpressions;
using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Import.Readers;

/// <summary>One run for each time span of an XML report.</summary>
internal static partial class DiskSpdXmlRuns
{
    public static List<ImportedRun> Read(string xml, string messages)
    {
        try
        {
            return Runs(xml, messages);
        }
        catch (Exception error)
            when (error is FormatException or OverflowException or ArgumentException
                && !error.Message.StartsWith("The XML", StringComparison.Ordinal)
            )
        {
            throw new FormatException(
                $"The XML is damaged: a number in it is missing or unreadable ({error.Message.TrimEnd('.')}). Copy the report again, unedited.",
                error
            );
        }
    }

    private static List<ImportedRun> Runs(string xml, string messages)
    {
        var report = DiskSpdXmlReader.Read(
            IsWrapped(xml) ? LostBlank().Replace(LineBreak().Replace(xml, ""), " ") : xml
        )[0];
        if (report.TimeSpans.Count == 0)
        {
            throw new FormatException("The XML has no TimeSpan with results. Copy the whole report.");
        }

        var active = ImportedMachines.ActiveCpus(report.System);
        var machine = ImportedMachines.FromXml(report, active);
        return
        [
            .. report.TimeSpans.Select(
                (span, position) =>
                    Run(report, DiskSpdXmlOptions.Apply(span, report.Profile, position), machine, active, messages) with
                    {
                        Text = xml.AsMemory(),
                    }
            ),
        ];
    }

    private static ImportedRun Run(
        DiskSpdReport report,
        DiskSpdTimeSpan span,
        Machine machine,
        List<CpuId> active,
        string messages
    )
    {
        // The XML has no total, so a report with threads cut out has no rates.
        var threads = span.Counts.GroupBy(count => count.Thread).Select(thread => thread.Count()).ToList();
        var whole = threads.Count == span.Threads && threads.Distinct().Count() == 1;
        var total = whole ? span.Measure() : null;

        // Up to 2.0.17a only one processor group is read. XML that does not list the groups shows it only by the warning.
        var oneGroupOnly =
            span.MeanCpu?.Count < active.Count
            || (
                active.Count == 0
                && DiskSpdRuns.Key(messages).Contains(DiskSpdRuns.PartialCpuSign, StringComparison.Ordinal)
            );
        var cpu = span.Cpu.Count > 0 && !oneGroupOnly && span.Cpu.Count == span.MeanCpu?.Count ? span.Cpu : null;
        var drives = Drives(report, span, total, active);
        var time = DiskSpdRuns.Time((string?)report.System?.Element("RunTime"));
        var run = new ImportedRun
        {
            Source = DiskSpdRuns.Source(
                report.ComputerName,
                time,
                span.Request,
                drives,
                total,
                oneGroupOnly ? null : span.MeanCpu
            ),
            EngineVersion = report.Version,
            Total = total,
            Loose = total is null
                ? new(span.Seconds > 0 ? span.Seconds : null, null, null, span.Latency.Total.At(99))
                : null,
            Drives = drives,
            Placement = DiskSpdRuns.PlacementOf(span.Request, machine),
            TotalThreads = span.Threads,
            Cpu = cpu,
            Machine = machine,
            Warnings = whole
                ? []
                : ["some threads are cut out of the XML, which has no total, so the rates are unknown."],
        };
        run = oneGroupOnly ? run with { Warnings = [.. run.Warnings, DiskSpdRuns.PartialCpu] } : run;
        var failure = span.Error is not null
            ? DiskSpdRuns.NothingMeasured(messages)
            : DiskSpdRuns.Rejection(
                span.Request,
                span.Seconds,
                span.Counts.Sum(count => (decimal)count.Bytes),
                span.Counts.Count == 0 ? null : span.Counts.Sum(count => (decimal)count.Ios)
            );
        return failure is null ? run : run.Failed(failure);
    }

    private static List<ImportedDrive> Drives(
        DiskSpdReport report,
        DiskSpdTimeSpan span,
        Measurement? total,
        List<CpuId> active
    )
    {
        var counts = span.Counts.ToLookup(count => DiskSpdRuns.Key(count.Path));
        var asked = span.Request?.Targets.Select(target => target.Path).ToList() ?? [];
        var request = counts.All(target => asked.Exists(path => DiskSpdRuns.Key(path) == target.Key))
            ? span.Request
            : null;
        var paths = request is null ? [.. counts.Select(target => target.First().Path)] : asked;

        // 2.3 sorts the list and tells only the set that it used, which leaves open whose threads ran where.
        var list =
            span.UsedCpus.Count > 0 ? (paths.Count == 1 ? span.UsedCpus : [])
            : request is { Affinity.Count: > 0 } ? request.CpuList
            : report.Version is ['2', '.', '0' or '1' or '2', ..] ? active
            : [];
        return
        [
            .. paths
                .Select((path, position) => (Path: path, Cpus: DiskSpdRuns.Pinning(request, position, list)))
                .GroupBy(target => DiskSpdRuns.Key(target.Path))
                .Select(target => new ImportedDrive(
                    target.First().Path,
                    total is null || paths.Count == 1 ? total : Share(span, [.. counts[target.Key]]),
                    [.. target.SelectMany(one => one.Cpus)]
                )),
        ];
    }

    private static Measurement? Share(DiskSpdTimeSpan span, List<DiskSpdCounts> counts)
    {
        // The XML ranks latencies only over all targets.
        LatencyColumn Mean(Func<DiskSpdCounts, (double, double?)> part) =>
            LatencyColumn.OfMean(DiskSpdRuns.MeanLatency(counts.Select(part)));
        return new DiskSpdTimeSpan
        {
            Request = span.Request,
            Seconds = span.Seconds,
            Counts = counts,
            Buckets = counts
                .SelectMany(count => count.Buckets)
                .GroupBy(bucket => bucket.Millisecond, bucket => bucket.Iops)
                .ToDictionary(threads => threads.Key, threads => threads.Sum()),
            Latency = new(
                Mean(count => (count.Reads, count.MeanReadLatencyMs)),
                Mean(count => (count.Writes, count.MeanWriteLatencyMs)),
                Mean(count => (count.Ios, count.MeanLatencyMs ?? OneWayMean(count)))
            ),
        }.Measure();
    }

    // A thread has a mean of all its I/O only when it both read and wrote.
    private static double? OneWayMean(DiskSpdCounts count) =>
        count switch
        {
            { Writes: 0 } => count.MeanReadLatencyMs,
            { Reads: 0 } => count.MeanWriteLatencyMs,
            _ => null,
        };

    // DiskSpd ends every line with a tag.
    private static bool IsWrapped(ReadOnlySpan<char> xml)
    {
        for (int end; (end = xml.IndexOf('\n')) >= 0; xml = xml[(end + 1)..])
        {
            if (xml[..end].TrimEnd() is [.., not '>'])
            {
                return true;
            }
        }

        return false;
    }

    [GeneratedRegex(@"[ \t]*[\r\n]\s*")]
    private static partial Regex LineBreak();

    [GeneratedRegex(
        """(?<=")(?=[A-Za-z]+=")|(?<=<[A-Za-z]+)(?=(SampleMillisecond|Group|Node|Socket|Level|Heterogeneous|(Read|Write|Total)HistoBuckets|unit)=")"""
    )]
    private static partial Regex LostBlank();
}
