using System.Xml.Linq;
using Microsoft.Playwright;
using NumaIo.Reports;
using NumaIo.Tests.Rigs;
using NumaIo.Tests.Traces;
using SkiaSharp;

namespace NumaIo.Tests.Reports;

[Collection(Browser.Name)]
[Trait("Category", Rig.Name)]
public class BrowserTests(Browser browser)
{
    [SkippableTheory]
    [InlineData(8)]
    [InlineData(24)]
    public async Task A_report_opens_sorts_and_saves_charts_with_no_error_and_no_request(int drives)
    {
        var record = drives == 8 ? SampleRecords.Small() : SampleRecords.Large(depths: 2);
        var page = await browser.Open(HtmlReport.Render(record.Analysed()));

        var chart = (await page.Locator("#answer svg:visible").BoundingBoxAsync())!;
        Assert.InRange(chart.Y + chart.Height, 400, 800);
        Assert.True(
            await page.EvaluateAsync<bool>("document.documentElement.scrollWidth <= innerWidth"),
            "The page scrolls sideways."
        );

        var table = page.Locator("#points table").First;
        var before = await Iops(table);
        await table.GetByRole(AriaRole.Button, new() { Name = "IOPS", Exact = true }).ClickAsync();
        Assert.Equal(before.Order(), await Iops(table));
        await table.Locator("th[aria-sort]").ClickAsync();
        Assert.Equal(before.OrderDescending(), await Iops(table));

        Assert.Contains("Total IOPS", XElement.Load(await Save(page, "svg")).Value);
        Assert.Equal(1120, SKBitmap.DecodeBounds(await Save(page, "png")).Width);
        Assert.Empty(browser.Complaints);
    }

    [SkippableFact]
    public async Task A_flame_graph_zooms_in_and_out_on_a_click()
    {
        var page = await browser.Open(
            HtmlReport.Render(Synthetic.Record(SampleRecords.Machine, TracedRecords.StorportRises()).Analysed())
        );
        ILocator Box(string name) => page.Locator(".flame").First.GetByText(name, new() { Exact = true });
        async Task<double> Share(string name) =>
            Math.Round(
                await Box(name).EvaluateAsync<double>("box => box.offsetWidth / box.parentElement.offsetWidth"),
                2
            );

        Assert.Equal(0.28, await Share("stornvme.sys"));
        await Box("stornvme.sys").ClickAsync();
        Assert.Equal((1.0, 1.0, 0.0), (await Share("stornvme.sys"), await Share("thread"), await Share("dpc")));
        await Box("all kernel samples").ClickAsync();
        Assert.Equal(0.28, await Share("dpc"));
    }

    private static Task<double[]> Iops(ILocator table) =>
        table.EvaluateAsync<double[]>(
            """
            table => {
              const column = [...table.rows[0].cells].findIndex(cell => cell.textContent === "IOPS");
              return [...table.tBodies[0].rows].map(row => Number(row.cells[column].textContent.replaceAll(",", "")));
            }
            """
        );

    private static async Task<string> Save(IPage page, string format)
    {
        var download = await page.RunAndWaitForDownloadAsync(() => page.ClickAsync($"#answer [data-save={format}]"));
        Assert.EndsWith("." + format, download.SuggestedFilename);
        return await download.PathAsync();
    }
}
