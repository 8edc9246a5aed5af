using Microsoft.Playwright;
using NumaIo.Reports;
using NumaIo.Reports.Common;
using NumaIo.Tests.Rigs;
using NumaIo.Tests.Stalls;
using SkiaSharp;

namespace NumaIo.Tests.Reports;

[Collection(Browser.Name)]
[Trait("Category", Rig.Name)]
public class ChartBrowserTests(Browser browser)
{
    private const string Lead = "#answer .plot";

    private static readonly Lazy<string> Small = new(() => HtmlReport.Render(SampleRecords.Small().Analysed()));

    [SkippableTheory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task A_mark_gives_its_exact_value_and_leads_to_its_point(bool phone)
    {
        var page = await browser.Open(Small.Value, new(phone));

        // The third marker that is drawn, so that the spot is checked against the picture.
        var marker = page.Locator($"{Lead} svg:visible [data-line] ellipse[fill='#0072B2']").Nth(2);
        await (phone ? marker.TapAsync(new() { Force = true }) : marker.HoverAsync(new() { Force = true }));

        Assert.Contains(
            "Drives: 4\n1,600,000 IOPS ±39,746 at 95%\nLinear ideal: 2,080,000",
            await Tip(page).InnerTextAsync()
        );
        var tip = (await Tip(page).BoundingBoxAsync())!;
        Assert.InRange(tip.X, 0, page.ViewportSize!.Width - tip.Width);

        await (phone ? Tip(page).GetByRole(AriaRole.Link).TapAsync() : marker.ClickAsync(new() { Force = true }));
        var point = SampleRecords.Small().Runs.First(run => run.Drives.Count == 4).Point;
        Assert.Equal("#" + Anchors.Of(point), await page.EvaluateAsync<string>("location.hash"));
        Assert.Empty(browser.Complaints);
    }

    [SkippableFact]
    public async Task A_chart_is_one_tab_stop_in_which_arrows_read_out_values_and_reach_the_legend()
    {
        var page = await browser.Open(SamplePages.Html("depth"));
        async Task<string> Press(params string[] keys)
        {
            foreach (var key in keys)
            {
                await page.Keyboard.PressAsync(key);
            }

            return (await page.Locator(".chart-voice[role=status]").TextContentAsync())!;
        }

        await page.FocusAsync("#answer [data-save=svg]");
        Assert.StartsWith("1 thread. depth 1. IOPS: 12,", await Press("Shift+Tab"));
        Assert.StartsWith("1 thread. depth 4. ", await Press("ArrowRight", "ArrowRight"));
        Assert.StartsWith("8 threads. depth 128. ", await Press("ArrowDown", "End"));
        Assert.StartsWith("8 threads. Hidden.", await Press("ArrowDown", "Enter"));
        Assert.False(await LineIsShown(page, 1));
        Assert.StartsWith("1 thread. depth", await Press("ArrowUp"));
        Assert.StartsWith("8 threads. Shown.", await Press("ArrowUp", "ArrowRight", "Space"));
        Assert.True(await LineIsShown(page, 1));

        await Press("Tab");
        await Assertions.Expect(page.Locator("#answer [data-save=svg]")).ToBeFocusedAsync();
        Assert.Equal(0, await Tip(page).CountAsync());
    }

    [SkippableTheory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task The_legend_hides_a_line_and_shows_it_again(bool phone)
    {
        var page = await browser.Open(SamplePages.Html("depth"), new(phone));
        var key = page.Locator($"{Lead} svg:visible [data-key='0'] text");
        Task Choose() => phone ? key.TapAsync() : key.ClickAsync();

        await Choose();
        Assert.Equal((false, true), (await LineIsShown(page, 0), await LineIsShown(page, 1)));
        await Choose();
        Assert.True(await LineIsShown(page, 0));
    }

    [SkippableTheory]
    [InlineData("scaling", false)]
    [InlineData("nps", true)]
    [InlineData("fleet", true)]
    public async Task Every_chart_gives_values_within_its_picture_in_legible_text(string kind, bool phone)
    {
        var page = await browser.Open(SamplePages.Html(kind), new(phone, Dark: phone));

        var faults = await page.EvaluateAsync<string[]>(
            """
            () => [...document.querySelectorAll("figure")].flatMap(figure => {
              for (let fold = figure.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
              const plot = figure.querySelector(".plot");
              const svg = [...plot.children].find(svg => svg.getClientRects().length);
              plot.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
              const frame = svg.getBoundingClientRect();
              const within = node => { const box = node.getBoundingClientRect(); return box.left >= frame.left - 1 && box.right <= frame.right + 1 && box.bottom <= frame.bottom + 1; };
              const texts = [...svg.querySelectorAll("text")];
              const size = Math.min(...texts.map(text => text.getAttribute("font-size"))) * frame.width / svg.viewBox.baseVal.width;
              return [
                !/\d/.test(plot.querySelector(".chart-tip").textContent) && "no value",
                !within(plot.querySelector(".chart-ring")) && "a spot outside",
                !texts.every(within) && "text outside",
                size < 10 && `text of ${size} px`,
                frame.right > innerWidth && "wider than the page",
              ].filter(Boolean).map(fault => `${figure.id}: ${fault}`);
            })
            """
        );

        Assert.True(await page.Locator("figure").CountAsync() > 2);
        Assert.Empty(faults);
        Assert.Empty(browser.Complaints);
    }

    [SkippableFact]
    public async Task A_finding_leads_to_its_chart()
    {
        var page = await browser.Open(SamplePages.Html("scaling"), new(Phone: true));

        await page.Locator(".finding", new() { HasText = "cpu-saturated" }).GetByText("Chart: ").TapAsync();

        var chart = page.Locator("figure:target svg:visible");
        await Assertions.Expect(chart).ToHaveAttributeAsync("aria-label", "Load on the pinned CPUs");
        await Assertions.Expect(chart).ToBeInViewportAsync();
    }

    [SkippableFact]
    public async Task A_short_stall_in_a_long_soak_gives_its_length_on_a_phone()
    {
        var parts = Frozen.Soak(drives: 2, hours: 12);
        parts[7] = parts[7].Freeze(1234.5, 2, 1);
        var page = await browser.Open(
            HtmlReport.Render(Synthetic.Record(SampleRecords.Machine, parts).Analysed()),
            new(Phone: true)
        );

        await page.Locator("#over-time svg:visible path[fill='#B3261E']").TapAsync(new() { Force = true });

        Assert.Contains("2 s stall: S2\nBegan after 7 h 21 min", await Tip(page).InnerTextAsync());
    }

    [SkippableFact]
    public async Task A_chart_is_dark_on_a_dark_screen_without_scripts_and_light_in_print()
    {
        var page = await browser.Open(Small.Value, new(Phone: true, Dark: true, Scripts: false));
        async Task<(int Ground, int Title)> Lightness()
        {
            using var shot = SKBitmap.Decode(await page.Locator($"{Lead} svg:visible").ScreenshotAsync());
            var ground = shot.GetPixel(shot.Width / 2, 4).Green;
            var title = Enumerable
                .Range(8, 80)
                .SelectMany(x => Enumerable.Range(8, 20).Select(y => shot.GetPixel(x, y).Green));
            return (ground, title.MaxBy(green => Math.Abs(green - ground)));
        }

        Assert.Equal((0x16, 0xe9), await Lightness(), Alike);
        await page.SetViewportSizeAsync(1280, 800);
        await page.EmulateMediaAsync(new() { Media = Media.Print });
        Assert.Equal((0xff, 0x24), await Lightness(), Alike);
    }

    [SkippableFact]
    public async Task A_chart_saved_from_a_dark_phone_is_light_and_of_full_size()
    {
        var page = await browser.Open(Small.Value, new(Phone: true, Dark: true));

        var download = await page.RunAndWaitForDownloadAsync(() => page.TapAsync("#answer [data-save=png]"));

        using var png = SKBitmap.Decode(await download.PathAsync());
        Assert.Equal((1120, SKColors.White), (png.Width, png.GetPixel(4, 4)));
    }

    // Small letters are smoothed towards their ground.
    private static bool Alike((int Ground, int Title) one, (int Ground, int Title) other) =>
        one.Ground == other.Ground && Math.Abs(one.Title - other.Title) < 60;

    private static ILocator Tip(IPage page) => page.Locator(".chart-tip");

    private static Task<bool> LineIsShown(IPage page, int line) =>
        page.Locator($"{Lead} svg:visible [data-line='{line}']").Last.IsVisibleAsync();
}
