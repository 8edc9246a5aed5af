using Microsoft.Playwright;
using NumaIo.Reports;
using NumaIo.Tests.Rigs;
using NumaIo.Tests.Validation;

namespace NumaIo.Tests.Reports;

[Collection(Browser.Name)]
[Trait("Category", Rig.Name)]
public class PrintedSheetTests(Browser browser)
{
    // A4 less the page's margins, at 96 pixels to the inch.
    private const int PageWidth = 703;

    [SkippableFact]
    public async Task The_sheet_fits_the_width_of_a_page_with_long_serials_and_many_drives()
    {
        foreach (var drives in new[] { 1, 2, 24 })
        {
            var page = await browser.Open(HtmlReport.Render(Qualified(drives).Analysis, chartProblem: "No charts."));
            await page.SetViewportSizeAsync(PageWidth, 1000);
            await page.EmulateMediaAsync(new() { Media = Media.Print });

            Assert.InRange(
                (await page.Locator(".sheet table").BoundingBoxAsync())!.Width,
                PageWidth - 1,
                PageWidth + 1
            );
        }
    }

    private static Lab Qualified(int drives)
    {
        var machine = Synthetic.Machine(cores: 96, drives: drives);
        return new()
        {
            Machine = machine with
            {
                Drives =
                [
                    .. machine.Drives.Select(drive =>
                        drive with
                        {
                            Serial = $"SYNTHETIC0000000{drive.Serial}",
                            Model = "Synthetic SSD MZXL63T8HFLT-00AW7",
                            Firmware = "FW2B5Q",
                        }
                    ),
                ],
            },
            Keys = $""" "solo": true, "driveCounts": {drives} """,
            Workloads = """[ {}, { "writePercent": 30 }, { "pattern": "sequential", "blockSize": "128KiB" } ]""",
            Validation = $$"""
                { "specs": { "tolerance": "5%", "source": "Made-up figures", "ratings": [
                  { {{Lab.Read4K}}, "totalQueueDepth": 128, "iops": "2.5M", "meanLatency": "60 us", "p9999Latency": "1 ms" },
                  { "pattern": "random", "blockSize": "4KiB", "writePercent": 30, "iops": "2.4M" },
                  { "pattern": "sequential", "blockSize": "128KiB", "writePercent": 0, "throughput": "13000 MB/s" } ] } }
                """,
            Iops = (point, drive) =>
                (point.Workload.BlockSize > 4096 ? 100_000 : 2_500_000)
                * (drive.EndsWith("S2", StringComparison.Ordinal) ? 0.9 : 1),
        };
    }
}
