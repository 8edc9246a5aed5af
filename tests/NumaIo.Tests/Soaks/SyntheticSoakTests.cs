using System.Globalization;
using CsvHelper;

namespace NumaIo.Tests.Soaks;

/// <summary>The command on a synthetic soak of two hours: a small copy of the benchmark's.</summary>
public sealed class SyntheticSoakTests : IDisposable
{
    private const int Drives = 6;
    private const int Seconds = 2 * 3600;

    private readonly StandInLab _lab = new();
    private readonly SyntheticSoak _soak = new(Drives, hours: 2, cores: 64);

    public SyntheticSoakTests() => _soak.Write(_lab.Out);

    private int GapSeconds => SyntheticSoak.BreakSeconds + ((_soak.Parts - 2) * SyntheticSoak.SeamSeconds);

    private int StallAt =>
        (_soak.StalledPart * (SyntheticSoak.PartSeconds + SyntheticSoak.SeamSeconds))
        + (SyntheticSoak.BreakSeconds - SyntheticSoak.SeamSeconds)
        + SyntheticSoak.StallSecond;

    public void Dispose() => _lab.Dispose();

    [Fact]
    public void Parts_are_one_run_whose_gaps_are_no_stalls()
    {
        var results = _lab.Cli(
            "results",
            _lab.Out,
            "--json",
            "--csv",
            _lab.Folder.At("drives.csv"),
            "--by",
            "drive"
        ).Json;

        var (point, soak) = (results["points"]![0]!, results["soaks"]![0]!);
        Assert.Equal(1, (int)point["runs"]!);
        Assert.Null(point["iopsLow"]);
        Assert.InRange((double)point["iops"]!, Drives * 495_000, Drives * 505_000);
        Assert.Equal(
            (Seconds, 24, GapSeconds),
            ((int)soak["measuredSeconds"]!, (int)soak["parts"]!, (int)soak["gapSeconds"]!)
        );
        Assert.Equal(SyntheticSoak.BreakSeconds, (int)Assert.Single(soak["breaks"]!.AsArray())!["seconds"]!);

        var findings = results["findings"]!
            .AsArray()
            .ToLookup(finding => (string)finding!["id"]!, finding => (string)finding!["message"]!);
        Assert.Matches(@"S3.*2 s.*19:28:30 UTC.*°C", Assert.Single(findings["stall"]));
        Assert.Contains("had a break of 20 min", Assert.Single(findings["soak-gap"]));
        Assert.Contains("S3 stalled", (string)results["summary"]!);
        Assert.Empty(findings["unstable"]);

        var rows = Rows("drives.csv");
        Assert.Equal(["0", "0", "2", "0", "0", "0"], rows.Select(row => row["longestStallSeconds"]));
        Assert.Equal(("S3", "1.0", "2000"), (rows[2]["serial"], rows[2]["firmware"], rows[2]["maxLatencyMs"]));
    }

    [Fact]
    public void The_report_marks_the_stall_beside_the_temperature_and_lists_no_parts()
    {
        _lab.Cli("report", _lab.Out).Expect(0);

        var html = File.ReadAllText(Path.Combine(_lab.Out, "report.html"));
        Assert.Contains("Synthetic data", html);
        Assert.Contains("2 s stall: S3", html[html.IndexOf("Temperature over time", StringComparison.Ordinal)..]);
        Assert.Contains("stopped and resumed", html);
        Assert.Equal(Drives, html.Split("diskspd.exe").Length - 1);
    }

    [Fact]
    public void The_csv_by_run_has_each_drive_in_each_part()
    {
        _lab.Cli("results", _lab.Out, "--csv", _lab.Folder.At("runs.csv"), "--by", "run").Expect(0);

        var rows = Rows("runs.csv");
        Assert.Equal(Drives * _soak.Parts, rows.Count);
        var stalled = Assert.Single(rows, row => row["longestStallSeconds"] != "0");
        Assert.Equal(("S3", $"{_soak.StalledPart + 1}"), (stalled["serial"], stalled["part"]));
    }

    [Fact]
    public void The_csv_by_second_leaves_gaps_empty_and_dates_the_stall()
    {
        _lab.Cli("results", _lab.Out, "--csv", _lab.Folder.At("seconds.csv"), "--by", "second").Expect(0);

        var rows = Rows("seconds.csv");
        Assert.Equal(
            (Drives * (Seconds + GapSeconds), Drives * GapSeconds),
            (rows.Count, rows.Count(row => row["iops"] == ""))
        );
        Assert.Equal(Drives * Seconds / 30, rows.Count(row => row["temperatureCelsius"] != ""));
        Assert.Equal(
            [
                ("S3", "1.0", $"{StallAt}", "2026-03-06T19:28:30Z"),
                ("S3", "1.0", $"{StallAt + 1}", "2026-03-06T19:28:31Z"),
            ],
            rows.Where(row => row["iops"] == "0")
                .Select(row => (row["serial"], row["firmware"], row["second"], row["time"]))
        );
    }

    [Fact]
    public void By_needs_a_csv() =>
        Assert.Contains("--csv", _lab.Cli("results", _lab.Out, "--by", "run").Expect(2).Stderr);

    private List<Dictionary<string, string>> Rows(string file)
    {
        using var csv = new CsvParser(File.OpenText(_lab.Folder.At(file)), CultureInfo.InvariantCulture);
        csv.Read();
        var (names, rows) = (csv.Record!, new List<Dictionary<string, string>>());
        while (csv.Read())
        {
            rows.Add(names.Zip(csv.Record!).ToDictionary());
        }

        return rows;
    }
}
