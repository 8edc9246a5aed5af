using NumaIo.Analysis.Comparing;
using NumaIo.Model.Results;
using NumaIo.Reports;
using NumaIo.Reports.Comparing;
using NumaIo.Reports.Fleet;

namespace NumaIo.Tests.Reports;

/// <summary>The page of each kind of campaign, made once for all tests.</summary>
internal static class SamplePages
{
    private static readonly Dictionary<string, Lazy<string>> Pages = new()
    {
        ["scaling"] = Report(SampleCampaigns.Scaling),
        ["nps"] = Report(SampleCampaigns.Nps),
        ["depth"] = Report(SampleCampaigns.Depth),
        ["investigation"] = Report(SampleCampaigns.Investigation),
        ["qualification"] = Report(SampleCampaigns.Qualification),
        ["fleet"] = new(() => FleetReport.Render(SampleCampaigns.Fleet())),
        ["compare"] = new(Compare),
    };

    public static TheoryData<string> Kinds => new(Pages.Keys);

    public static string Html(string kind) => Pages[kind].Value;

    private static Lazy<string> Report(Func<CampaignRecord> record) =>
        new(() => HtmlReport.Render(record().Analysed()));

    private static string Compare()
    {
        var before = SampleRecords.Small();
        var after = before.WithRuns(run =>
            run with
            {
                Drives =
                [
                    .. run.Drives.Select(drive =>
                        drive with
                        {
                            Measurement = Synthetic.Measurement(
                                run.Point.Workload,
                                drive.Measurement!.Iops * (run.Drives.Count == 8 ? 0.8 : 1)
                            ),
                        }
                    ),
                ],
            }
        );
        return ComparisonReport.Render(
            Comparison.Of(before.Analysed(), after.Analysed(), Limits.Default),
            "old-driver",
            "new-driver"
        );
    }
}
