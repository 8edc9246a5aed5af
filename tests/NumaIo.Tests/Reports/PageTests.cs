using Deque.AxeCore.Commons;
using Deque.AxeCore.Playwright;
using Microsoft.Playwright;
using NumaIo.Reports;
using NumaIo.Tests.Rigs;

namespace NumaIo.Tests.Reports;

/// <summary>What holds for every kind of page on a screen.</summary>
[Collection(Browser.Name)]
[Trait("Category", Rig.Name)]
public class PageTests(Browser browser)
{
    private const string UnfoldAll = "document.querySelectorAll('details').forEach(details => details.open = true)";

    public static TheoryData<string> Kinds => SamplePages.Kinds;

    [SkippableTheory]
    [MemberData(nameof(Kinds))]
    public async Task A_page_is_sound_on_a_light_desktop_and_a_dark_phone(string kind)
    {
        // These add many rows for axe to read, and few kinds of element.
        if (kind is "nps" or "depth")
        {
            Rig.SkipUnlessAll();
        }

        await AssertSound(kind, new());
        await AssertSound(kind, new(Phone: true, Dark: true));
    }

    [SkippableTheory]
    [MemberData(nameof(Kinds))]
    public async Task A_page_is_sound_on_a_dark_desktop_and_a_light_phone(string kind)
    {
        Rig.SkipUnlessAll();
        await AssertSound(kind, new(Dark: true));
        await AssertSound(kind, new(Phone: true));
    }

    [SkippableTheory]
    [MemberData(nameof(Kinds))]
    public async Task Without_scripts_a_page_has_its_answer_and_tables_and_no_dead_control(string kind)
    {
        var page = await browser.Open(SamplePages.Html(kind), new(Phone: true, Scripts: false));
        await Assertions.Expect(page.Locator(".answer").First).ToBeInViewportAsync(new() { Ratio = 1 });
        await page.EvaluateAsync(UnfoldAll);

        Assert.Equal(0, await SidewaysScroll(page));
        Assert.NotEqual(0, await page.Locator("tbody tr:visible").CountAsync());
        Assert.Empty(await page.Locator(":is(select, input, button):not(th *, .flame *):visible").AllInnerTextsAsync());
    }

    [SkippableFact]
    public async Task Long_names_do_not_widen_a_phone()
    {
        var record = SampleRecords.NamedThroughout(new string('W', 90));
        var page = await browser.Open(HtmlReport.Render(record.Analysed()), new(Phone: true));
        await page.EvaluateAsync(UnfoldAll);

        Assert.Equal(0, await SidewaysScroll(page));
    }

    [SkippableFact]
    public async Task On_a_phone_the_figures_come_first_and_the_navigation_follows_the_reader()
    {
        var page = await browser.Open(SamplePages.Html("scaling"), new(Phone: true));
        var current = page.Locator("nav [aria-current]");
        await Assertions.Expect(page.Locator(".tiles")).ToBeInViewportAsync(new() { Ratio = 1 });
        await Assertions.Expect(page.Locator("nav [href='#points']")).ToBeInViewportAsync(new() { Ratio = 1 });
        await Assertions.Expect(current).ToHaveTextAsync("Summary");

        await page.EvaluateAsync("location.hash = 'machine'");

        await Assertions.Expect(current).ToHaveTextAsync("Machine");
        await Assertions.Expect(current).ToBeInViewportAsync(new() { Ratio = 1 });
        var (bar, heading) = (await Box(page, "nav"), await Box(page, "#machine > h2"));
        Assert.InRange(heading.Y - (bar.Y + bar.Height), 0, 60);
    }

    internal static Task<bool> IsDark(IPage page) =>
        page.EvaluateAsync<bool>(@"getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128");

    private async Task AssertSound(string kind, View view)
    {
        var page = await browser.Open(SamplePages.Html(kind), view);
        await page.EvaluateAsync(UnfoldAll);

        Assert.Equal(0, await SidewaysScroll(page));
        Assert.Equal(view.Dark, await IsDark(page));
        var faults = await SeriousFaults(page);
        Assert.True(faults == "", $"{view}\n{faults}");
        Assert.Empty(browser.Complaints);
    }

    private static async Task<LocatorBoundingBoxResult> Box(IPage page, string selector) =>
        (await page.Locator(selector).BoundingBoxAsync())!;

    private static Task<int> SidewaysScroll(IPage page) =>
        page.EvaluateAsync<int>("document.documentElement.scrollWidth - document.documentElement.clientWidth");

    private static async Task<string> SeriousFaults(IPage page)
    {
        var result = await page.RunAxe(new AxeRunOptions { ResultTypes = [ResultType.Violations] });
        return string.Join(
            '\n',
            from fault in result.Violations
            where fault.Impact is "serious" or "critical"
            select $"{fault.Id} at {fault.Nodes[0].Target} and {fault.Nodes.Length - 1} more: {fault.Help}"
        );
    }
}
