using NumaIo.Model.Campaigns;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Store;

namespace NumaIo.Tests.Support;

/// <summary>A made-up soak with the default settings, in which one drive runs hot and stalls once, and which is resumed once.</summary>
internal sealed class SyntheticSoak(int drives, int hours, int cores = 384)
{
    public const int PartSeconds = 300;
    public const int SeamSeconds = 5;
    public const int BreakSeconds = 1200;
    public const int StallSecond = 150;
    public const int StallSeconds = 2;
    public const int StalledPosition = 2;

    private readonly Machine _machine = Synthetic.Machine(cores, nodes: 8, drives, coresPerL3: 8, packages: 2);
    private readonly Random _random = new(1);

    public static DateTimeOffset Began { get; } = new(2026, 3, 6, 18, 0, 0, TimeSpan.Zero);

    public int Parts => hours * 3600 / PartSeconds;

    /// <summary>From 0, as is the next.</summary>
    public int StalledPart => Parts * 4 / 7;

    public int ResumedPart => Parts / 4;

    public void Write(string folder)
    {
        var record = Synthetic.Record(_machine);
        var campaign = record.Campaign with
        {
            Name = "synthetic soak",
            Soak = new SoakSettings(),
            DurationSeconds = hours * 3600,
            Repeats = 1,
        };
        using var writer = new ResultsFolder(folder).Lock();
        writer.WriteManifest(record.Manifest with { Campaign = campaign, CreatedAt = Began });
        writer.Add(record.Boots[0]);
        writer.Add(record.Boots[0]);
        for (var part = 0; part < Parts; part++)
        {
            writer.Commit(Part(part), []);
        }

        writer.End(CampaignState.Complete, Parts);
    }

    // Constant figures would make files and charts smaller than real ones.
    private RunStep Part(int part)
    {
        var point = Synthetic.Point(_machine, drives);
        var run = Synthetic.Run(_machine, point, _ => Noisy(500_000), seconds: PartSeconds);
        var resumed = part >= ResumedPart;
        var openedAt = Began.AddSeconds(
            (part * (PartSeconds + SeamSeconds)) + (resumed ? BreakSeconds - SeamSeconds : 0)
        );
        return run with
        {
            Boot = resumed ? 2 : 1,
            StartedAt = openedAt,
            Part = new(part + 1, PartSeconds, openedAt),
            Cpu = [.. run.Cpu!.Select(cpu => cpu with { Kernel = Math.Round(cpu.Kernel + _random.NextDouble(), 3) })],
            EngineCpu = run.Cpu,
            Drives = [.. run.Drives.Select((drive, position) => Drive(drive, position, part))],
            SystemLog = new([]),
            Launches =
            [
                .. point.Drives.Select(drive => new Launch(
                    [
                        "diskspd.exe",
                        "-ag0,4,5,6,7",
                        "-t4",
                        "-b4k",
                        "-d300",
                        "-o32",
                        "-r4k",
                        "-Rxml",
                        "-Su",
                        "-W2",
                        "-C2",
                        "-D",
                        "-L",
                        drive.Target.Path,
                    ],
                    0,
                    ""
                )),
            ],
        };
    }

    private DriveResult Drive(DriveResult drive, int position, int part)
    {
        var measured = drive.Measurement!;
        var stalls = position == StalledPosition && part == StalledPart;
        var series = measured.IopsSeries.Select(iops => Math.Round(Noisy(iops))).ToArray();
        Array.Clear(series, StallSecond, stalls ? StallSeconds : 0);
        var mean = measured.MeanLatencyMs!.Value;
        var tail = Tail.Of((long)series.Sum(), mean, stalls ? StallSeconds * 1000 : Noisy(9), rank =>
            Math.Round(Noisy(mean * -Math.Log10(1 - (rank / 100))), 3)
        );

        HealthLog Log()
        {
            var heat =
                position == StalledPosition ? 22 * Math.Exp(-Math.Pow((part - StalledPart) * 12.0 / Parts, 2)) : 0;
            var celsius = 44 + (position % 7) + (3 * Math.Sin(part / 46.0)) + heat + _random.NextDouble();
            return new()
            {
                TemperatureCelsius = (int)celsius,
                AvailableSpare = 100,
                PercentUsed = 1,
                BytesWritten = 3_840_000_000_000,
            };
        }

        return drive with
        {
            Measurement = measured with
            {
                IopsSeries = series,
                LatencyMs = new(tail, null, tail),
                P99LatencyMs = tail.P99,
                MaxLatencyMs = tail.Max,
            },
            HealthBefore = new(Log()),
            HealthDuring = [.. Enumerable.Range(1, 9).Select(look => new TimedHealth(look * 30, Log()))],
            HealthAfter = new(Log()),
        };
    }

    private double Noisy(double value) => value * (0.99 + (_random.NextDouble() / 50));
}
