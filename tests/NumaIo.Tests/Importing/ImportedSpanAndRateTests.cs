using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using static NumaIo.Tests.Importing.KeptReports;

namespace NumaIo.Tests.Importing;

/// <summary>Real reports, with other options written in.</summary>
public class ImportedSpanAndRateTests
{
    private const string Limited = "<Throughput>410</Throughput><MaxFileSize>1073741824</MaxFileSize>";

    [Theory]
    [InlineData(Limited, "1GiB", "0.82 MB/s")]
    [InlineData("""<Throughput unit="IOPS">100</Throughput>""", null, "200 IOPS")]
    [InlineData("<MaxFileSize>1073741824</MaxFileSize><BaseFileOffset>4096</BaseFileOffset>", null, null)]
    public void DiskSpds_limit_is_for_each_thread(string xml, string? span, string? rate)
    {
        var values = DiskSpd(xml);

        Assert.Equal((2, span, rate), (values.Threads, values.Span?.ToString(), values.Rate?.ToString()));
    }

    [Theory]
    [InlineData("a.dat", """ "rate_iops": "50", "size": "1g" """, null, null)]
    [InlineData("/dev/sdz", """ "rate_iops": "70,30", "size": "1g" """, "1GiB", "100 IOPS")]
    [InlineData("/dev/sdz", """ "rate": "3m,1m", "size": "25%" """, "25%", "4 MiB/s")]
    [InlineData("/dev/sdz", """ "rate": "3m,", "size": "25%", "offset": "1g" """, null, null)]
    public void Fios_options_are_read_only_where_they_leave_no_doubt(
        string target,
        string options,
        string? span,
        string? rate
    )
    {
        var text = File.ReadAllText(Repository.Fixture("fio", "mixed.json"));

        var values = One(text.Replace("a.dat", target).Replace("\"rate_iops\" : \"50\"", options)).Source.Workload;

        Assert.Equal((span, rate), (values.Span?.ToString(), values.Rate?.ToString()));
    }

    [Fact]
    public void They_change_no_id_and_no_description()
    {
        var values = DiskSpd(Limited);
        var (with, without) = (Point(values), Point(values with { Span = null, Rate = null }));

        Assert.Equal((without.Id, without.Workload.Describe()), (with.Id, with.Workload.Describe()));
    }

    [Fact]
    public void An_imported_run_is_compared_with_the_measured_one_of_its_rate()
    {
        var imported = DiskSpd(Limited);
        WorkloadValues Measured(int iops) => imported with { Traits = new(), Rate = Rate.OfBytes(iops * 4100) };

        var comparison = Comparison.Of(
            Analysis(imported),
            Analysis(Measured(100), Measured(200), Measured(400)),
            Limits.Default
        );

        Assert.Equal(Point(Measured(200)).Id, Assert.Single(comparison.Points).New.Point.Id);
    }

    private static WorkloadValues DiskSpd(string xml) =>
        One(
            System
                .Text.RegularExpressions.Regex.Replace(
                    Text(TwoTargetsXml),
                    "<Throughput>.*</Throughput>|<MaxFileSize>.*</MaxFileSize>|<BaseFileOffset>.*</BaseFileOffset>",
                    ""
                )
                .Replace("<Weight>", xml + "<Weight>")
        ).Source.Workload;

    private static Point Point(WorkloadValues values) =>
        Synthetic.Point(Findings.Made.Server, 1, Workload.From("w", values)).WithId("");

    private static CampaignAnalysis Analysis(params WorkloadValues[] all) =>
        CampaignAnalysis.Of(
            Synthetic.Record(
                Findings.Made.Server,
                [.. all.Select(values => Synthetic.Run(Findings.Made.Server, Point(values), _ => 200))]
            )
        );
}
