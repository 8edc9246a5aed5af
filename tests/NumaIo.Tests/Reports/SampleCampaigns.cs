using NumaIo.Analysis.Fleet;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Tests.Fleet;
using NumaIo.Tests.Investigating;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Traces;
using NumaIo.Tests.Validation;

namespace NumaIo.Tests.Reports;

/// <summary>The kinds of campaign that users run most, really planned, with made-up figures of a likely size.</summary>
internal static class SampleCampaigns
{
    /// <summary>Traced. Kernel time per I/O rises in storport.sys until the CPUs are full, and one drive is slow.</summary>
    public static CampaignRecord Scaling()
    {
        var record = Measured(
            BuiltIn("drive-scaling"),
            (point, position) => Contended(point, contention: 0.16) * (position == 2 ? 0.55 : 1),
            point => KernelMicroseconds(point, contention: 0.16)
        );
        var traced = record
            .Runs.Where(run => run.Repeat == 1)
            .Select(run =>
                run.Traced(
                    (TracedRecords.Port, 600 + (580 * (run.Drives.Count - 1))),
                    (TracedRecords.Miniport, 1000 + (20 * run.Drives.Count)),
                    (TracedRecords.Core, 2200)
                )
            );
        return record with { Steps = Numbered([.. record.Steps, .. traced]) };
    }

    /// <summary>1 to 8 drives in two placements under four NUMA profiles. More nodes mean less contention.</summary>
    public static CampaignRecord Nps()
    {
        static double Contention(Point point) =>
            (point.Placement == Placement.Local ? 1 : 1.3)
            * point.NumaProfile switch
            {
                "nps1" => 0.2,
                "nps2" => 0.13,
                "nps4" => 0.07,
                _ => 0.03,
            };
        return Measured(
            BuiltIn("epyc-nps-sweep") with
            {
                Repeats = 2,
            },
            (point, _) => Contended(point, Contention(point)),
            point => KernelMicroseconds(point, Contention(point))
        );
    }

    /// <summary>One drive at 1 and 8 threads and eight depths.</summary>
    public static CampaignRecord Depth()
    {
        static double Iops(Workload load)
        {
            var unloaded = load.Threads * load.QueueDepth / 82e-6;
            var most = Math.Min(900e3, load.Threads * 230e3);
            return unloaded * most / Math.Sqrt((unloaded * unloaded) + (most * most));
        }

        return Measured(BuiltIn("latency-curve"), (point, _) => Iops(point.Workload), _ => 3.6);
    }

    /// <summary>Eight drives, some of which share a PCIe root that holds them back.</summary>
    public static CampaignRecord Investigation()
    {
        var server = new SimulatedServer(seed: 3, [Fault.SharedRoot], driveCount: 8);
        var record = server.Investigate(server.Sweep());
        var runs = new SampleRuns(1);
        return Dated(
            record with
            {
                Steps = Numbered(record.Steps.Select(step => step is RunStep run ? runs.Filled(run) : step)),
            }
        );
    }

    /// <summary>Four drives against three ratings. S2 falls short.</summary>
    public static CampaignRecord Qualification()
    {
        var runs = new SampleRuns(1);
        var record = new Lab
        {
            Machine = Synthetic.Machine(drives: 4),
            Keys = """ "name": "qualify", "solo": true, "driveCounts": 4 """,
            Workloads = """[ {}, { "writePercent": 30 }, { "pattern": "sequential", "blockSize": "128KiB" } ]""",
            Validation = $$"""
                { "specs": { "tolerance": "5%", "source": "Made-up figures", "ratings": [
                  { {{Lab.Read4K}}, "totalQueueDepth": 128, "iops": "520K", "meanLatency": "300 us" },
                  { "pattern": "random", "blockSize": "4KiB", "writePercent": 30, "iops": "210K" },
                  { "pattern": "sequential", "blockSize": "128KiB", "writePercent": 0, "throughput": "3000 MB/s" } ] } }
                """,
            Iops = (point, drive) =>
                runs.Noisy(
                    point.Workload switch
                    {
                        { BlockSize: > 4096 } => 23_400,
                        { WritePercent: 30 } => drive == "S2" ? 176_000 : 216_000,
                        _ => 531_000,
                    },
                    by: 0.002
                ),
        }.Record;
        return Dated(record.WithRuns(runs.Filled));
    }

    /// <summary>Eight healthy servers, a slow one, one with a slow drive, an unfinished one and a missing one.</summary>
    public static FleetAnalysis Fleet() => SampleFleet.Troubled(8);

    private static double KernelMicroseconds(Point point, double contention) =>
        3.8 * (1 + (contention * (point.Drives.Count - 1)));

    // The drive gives 680K, unless its threads' CPUs are full first.
    private static double Contended(Point point, double contention) =>
        Math.Min(680e3, 0.92 * point.Workload.Threads * 1e6 / KernelMicroseconds(point, contention));

    private static Campaign BuiltIn(string name) =>
        CampaignReader.Read(BuiltInProfiles.Find(BuiltInProfiles.Campaigns, name)!, name, []);

    /// <param name="iops">Of the drive at each position.</param>
    private static CampaignRecord Measured(
        Campaign campaign,
        Func<Point, int, double> iops,
        Func<Point, double> kernelMicroseconds
    )
    {
        var runs = new SampleRuns(1);
        RunStep Run(Machine machine, Point point, int repeat)
        {
            var busy = iops(point, 0) * kernelMicroseconds(point) / point.Workload.Threads / 1e4;
            return runs.Filled(
                Synthetic.Run(machine, point, position => runs.Noisy(iops(point, position)), busy, busy / 15, repeat)
            );
        }

        var boots = campaign
            .NumaProfiles.DefaultIfEmpty()
            .Select(
                (profile, position) =>
                    new Boot
                    {
                        Number = position + 1,
                        NumaProfile = profile,
                        Machine = Plans.Example($"epyc-7702p-{profile ?? "nps4"}"),
                        Engine = new(EngineKind.Diskspd, "2.2.0"),
                    }
            )
            .ToList();
        var steps =
            from boot in boots
            from point in campaign.On(boot.Machine, boot.NumaProfile).Points
            from repeat in Enumerable.Range(1, campaign.Repeats)
            select Run(boot.Machine, point, repeat) with
            {
                Boot = boot.Number,
            };
        return Dated(
            new()
            {
                Manifest = new() { Campaign = campaign },
                State = CampaignState.Complete,
                Boots = boots,
                Steps = Numbered(steps),
            }
        );
    }

    private static List<Step> Numbered(IEnumerable<Step> steps) =>
        [.. steps.Select((step, position) => step with { Number = position + 1 })];

    private static CampaignRecord Dated(CampaignRecord record) =>
        record with
        {
            Manifest = record.Manifest with { CreatedAt = SyntheticSoak.Began, ToolVersion = Product.Version },
        };
}
