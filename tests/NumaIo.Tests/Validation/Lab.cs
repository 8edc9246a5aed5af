using System.Text;
using NumaIo.Analysis;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;

namespace NumaIo.Tests.Validation;

/// <summary>A campaign, really read and planned, with made-up results on three drives: S1, S2 and S3.</summary>
internal sealed record Lab
{
    public const string Read4K = """ "pattern": "random", "blockSize": "4KiB", "writePercent": 0 """;
    public const string Rated100K = $$"""{ "specs": { "tolerance": "5%", "ratings": [ { {{Read4K}}, "totalQueueDepth": 128, "iops": "100K" } ] } }""";

    public static HealthLog Healthy { get; } = new() { TemperatureCelsius = 40 };

    public string Validation { get; init; } = Rated100K;

    public string Workloads { get; init; } = "[ {} ]";

    public string Keys { get; init; } = """ "solo": true """;

    public Machine Machine { get; init; } = Synthetic.Machine(drives: 3);

    public Func<Point, string, double> Iops { get; init; } = (_, _) => 100_000;

    public double Kernel { get; init; } = 40;

    public DriveState State { get; init; } = DriveState.Steady;

    public Func<RunStep, DriveResult, DriveResult> Change { get; init; } = (_, drive) => drive;

    public SystemLog Log { get; init; } = new([]);

    public Campaign Campaign
    {
        get
        {
            List<string> problems = [];
            var campaign = Read(problems);
            Assert.Empty(problems);
            return campaign;
        }
    }

    public Plan Plan => Planner.Create(Campaign, Machine, new());

    public CampaignRecord Record =>
        Synthetic.Record(Machine, [.. Plan.Points.SelectMany(point => new[] { Run(point, 1), Run(point, 2) })]) with
        {
            Manifest = new() { Campaign = Campaign, DriveOrder = [.. Plan.Targets.Select(target => target.Key)] },
        };

    public CampaignAnalysis Analysis => CampaignAnalysis.Of(Record);

    /// <summary>The verdicts of S1, S2 and S3.</summary>
    public string Results => string.Join(' ', Analysis.Verdicts!.Drives.OrderBy(drive => drive.Target.Key).Select(drive => drive.Result));

    public Campaign Read(List<string> problems) =>
        CampaignReader.Read(Encoding.UTF8.GetBytes($$"""{ "validation": {{Validation}}, "workloads": {{Workloads}}, {{Keys}} }"""), "lab.json", problems);

    public Lab WithS2(Func<DriveResult, DriveResult> change) => this with { Change = (_, drive) => drive.Key == "S2" ? change(drive) : drive };

    private RunStep Run(Point point, int repeat)
    {
        var run = Synthetic.Run(Machine, point, position => Iops(point, point.Drives[position].Target.Key) + (repeat == 1 ? -10 : 10), Kernel, repeat: repeat);
        List<DriveResult> drives = [.. run.Drives.Select(drive => Change(run, drive with { State = State, HealthBefore = new(Healthy), HealthAfter = new(Healthy) }))];
        return run with { Drives = drives, SystemLog = Log, Failure = drives.Select(drive => drive.Failure).FirstOrDefault(failure => failure is not null) };
    }
}
