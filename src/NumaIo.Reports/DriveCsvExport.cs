using System.Globalization;
using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports;

/// <summary>The tables with one drive in each row: over a point's runs, in one run, or in one second. Rows are made as they are written.</summary>
public static class DriveCsvExport
{
    public static void ByDrive(CampaignAnalysis analysis, TextWriter writer) =>
        Csv.Write(
            writer,
            from point in analysis.Points.WithStreams()
            from drive in point.Drives
            select new DriveRow(Subject.Of(point.Point, drive.Target, point.Machine), point, drive),
            [
                .. Described<DriveRow>(row => row.Subject),
                ("runs", row => row.Point.Runs.Count),
                ("failedRuns", row => row.Drive.FailedRuns),
                .. Figures<DriveRow>((row, metric) => row.Drive[metric]?.Mean),
                ("iopsLow", row => row.Drive.Iops?.Low),
                ("iopsHigh", row => row.Drive.Iops?.High),
                ("consistencyPercent", row => row.Drive.Steadiness.ConsistencyPercent),
                ("longestStallSeconds", row => row.Drive.Steadiness.LongestStallSeconds),
                .. LatencyFields.Columns<DriveRow>(row => row.Drive.LatencyMs),
                ("rateReached", row => row.Point.RateReached(row.Drive)),
                ("stream", row => row.Point.Stream),
            ]
        );

    /// <summary>Failed runs too. A soak gives a row for each part.</summary>
    public static void ByRun(CampaignAnalysis analysis, TextWriter writer) =>
        Csv.Write(
            writer,
            from point in analysis.Points.WithStreams()
            from run in RunsAndParts(point)
            from drive in run.Drives.Zip(Subjects(analysis, run))
            select new RunRow(drive.Second with { Stream = point.Stream }, run, drive.First),
            [
                .. Described<RunRow>(row => row.Subject),
                ("repeat", row => row.Run.Repeat),
                ("part", row => row.Run.Part?.Number),
                ("startedAt", row => Time(row.Run.StartedAt)),
                ("seconds", row => row.Measured?.Seconds),
                ("failure", row => row.Drive.Failure ?? row.Run.Failure),
                .. Figures<RunRow>((row, metric) => row.Of(metric.Read!)),
                ("consistencyPercent", row => row.Of(Consistency.Percent)),
                ("longestStallSeconds", row => row.Of(Consistency.LongestStallSeconds)),
                ("temperatureCelsius", row => row.Drive.HealthAfter?.Log?.TemperatureCelsius),
                .. LatencyFields.Columns<RunRow>(row => row.Measured?.LatencyMs),
                ("stream", row => row.Subject.Stream),
            ]
        );

    /// <summary>The runs that count. A second in a soak's gap has a row with no IOPS.</summary>
    public static void BySecond(CampaignAnalysis analysis, TextWriter writer) =>
        Csv.Write(
            writer,
            from point in analysis.Points.WithStreams()
            from run in point.Runs
            from drive in run.Drives.Zip(Subjects(analysis, run))
            from row in Seconds(drive.Second with { Stream = point.Stream }, run, drive.First)
            select row,
            [
                .. Named<SecondRow>(row => row.Subject),
                ("repeat", row => row.Run.Repeat),
                ("second", row => row.Second),
                ("time", row => Time(row.Run.Soak?.TimeAt(row.Second))),
                ("iops", row => double.IsFinite(row.Iops) ? row.Iops : null),
                ("temperatureCelsius", row => row.Celsius),
                ("stream", row => row.Subject.Stream),
            ]
        );

    private static IEnumerable<RunStep> RunsAndParts(PointSummary point) =>
        point
            .Runs.SelectMany(run => run.Soak?.Parts.Where(part => part.Counts) ?? [run])
            .Concat(point.FailedRuns)
            .OrderBy(run => run.Number);

    private static IEnumerable<Subject> Subjects(CampaignAnalysis analysis, RunStep run) =>
        run.Point.Drives.Select(drive => Subject.Of(run.Point, drive.Target, analysis.Record.BootOf(run)?.Machine));

    private static IEnumerable<SecondRow> Seconds(Subject subject, RunStep run, DriveResult drive)
    {
        // A reading belongs to the second that it ends.
        var celsius = (drive.HealthDuring ?? []).ToLookup(one => one.Second - 1, one => one.Log.TemperatureCelsius);
        return (drive.Measurement?.IopsSeries ?? []).Select(
            (iops, second) => new SecondRow(subject, run, second, iops, celsius[second].FirstOrDefault())
        );
    }

    private static (string, Func<T, object?>)[] Named<T>(Func<T, Subject> subject) =>
        [
            ("id", row => subject(row).Point.Id),
            ("serial", row => subject(row).Target.Serial),
            ("firmware", row => subject(row).Firmware),
            ("path", row => subject(row).Target.Path),
        ];

    private static (string, Func<T, object?>)[] Described<T>(Func<T, Subject> subject) =>
        [
            .. Named(subject),
            ("model", row => subject(row).Target.Model),
            ("node", row => subject(row).Target.Node),
            ("numaProfile", row => subject(row).Point.NumaProfile),
            ("workload", row => subject(row).Point.Workload.Name),
            ("placement", row => subject(row).Point.Placement.Word()),
            ("kind", row => subject(row).Point.Kind.Word()),
            ("driveCount", row => subject(row).Point.Drives.Count),
        ];

    private static IEnumerable<(string, Func<T, object?>)> Figures<T>(Func<T, Metric, double?> figure) =>
        MetricTable.OfDrives.Select(metric => (metric.Name, (Func<T, object?>)(row => figure(row, metric))));

    private static string? Time(DateTimeOffset? time) =>
        time?.UtcDateTime is { Ticks: > 0 } utc ? utc.ToString("s", CultureInfo.InvariantCulture) + "Z" : null;

    private sealed record Subject(Point Point, Target Target, string? Firmware)
    {
        public string? Stream { get; init; }

        public static Subject Of(Point point, Target target, Machine? machine) =>
            new(
                point,
                target,
                machine
                    ?.Drives.FirstOrDefault(drive => drive.Serial is not null && drive.Serial == target.Serial)
                    ?.Firmware
            );
    }

    private sealed record DriveRow(Subject Subject, PointSummary Point, DriveSummary Drive);

    private sealed record RunRow(Subject Subject, RunStep Run, DriveResult Drive)
    {
        /// <summary>A failed run is in no figure, but a failed part is in those of the drives that it measured.</summary>
        public Measurement? Measured => Run.Counts || Run.Part is not null ? Drive.Measurement : null;

        public double? Of(Func<Measurement, double?> figure) => Measured is { } measured ? figure(measured) : null;
    }

    private sealed record SecondRow(Subject Subject, RunStep Run, int Second, double Iops, int? Celsius);
}
