using Microsoft.Playwright;
using NumaIo.Analysis.Validation;
using NumaIo.Reports;
using NumaIo.Reports.Html;
using NumaIo.Tests.Rigs;
using static Microsoft.Playwright.Assertions;

namespace NumaIo.Tests.Reports;

[Collection(Browser.Name)]
[Trait("Category", Rig.Name)]
public class PointBrowserTests(Browser browser)
{
    private const string Rows = "#points > .scroll tbody tr:visible";
    private const string Shown = ".point:visible";

    private static readonly Lazy<string> Small = new(() => HtmlReport.Render(SampleRecords.Small().Analysed()));

    // Two depths, four profiles and six counts.
    private static readonly Lazy<string> Large = new(() =>
        HtmlReport.Render(SampleRecords.Large(depths: 2).Analysed(), "No charts.")
    );

    [SkippableTheory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task What_varied_can_be_filtered_and_the_rows_are_counted(bool phone)
    {
        var page = await browser.Open(Large.Value, new(phone));
        var count = page.Locator(".filters [role=status]");

        await Expect(page.Locator(".filters label")).ToHaveTextAsync(["Depth", "Profile", "Drives"]);
        await Expect(page.Locator("#points > .shared")).ToContainTextAsync("Placement: local");
        await Expect(count).ToHaveTextAsync("48 points");
        await Filter(page, "Profile", "nps4");
        await Filter(page, "Drives", "2");
        await Expect(page.Locator(Rows)).ToHaveCountAsync(2);
        await Expect(count).ToHaveTextAsync("2 of 48 points");

        await page.Locator($"{Rows} a").First.ClickAsync();
        await Expect(Button(page, "Previous")).ToBeDisabledAsync();
        await Button(page, "Next").ClickAsync();
        await Expect(page.Locator($"{Shown} h3")).ToContainTextAsync("depth 8 · nps4 · 2 drives");
        await Button(page, "Close").ClickAsync();

        await Button(page, "Show all").ClickAsync();
        await Expect(page.Locator(Rows)).ToHaveCountAsync(48);
        Assert.Empty(browser.Complaints);
    }

    [SkippableFact]
    public async Task A_point_leads_to_its_chart()
    {
        var page = await browser.Open(Small.Value, new(Phone: true));

        await page.Locator($"{Rows} a").First.ClickAsync();
        await page.Locator(Shown).GetByText("Chart: Total IOPS").ClickAsync();

        await Expect(page.Locator(Shown)).ToHaveCountAsync(0);
        await Expect(page.Locator("figure:target")).ToBeInViewportAsync();
    }

    [SkippableTheory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task A_click_or_a_tap_on_a_row_shows_its_drives_and_commands_and_Back_closes_it(bool phone)
    {
        var page = await browser.Open(Small.Value, new(phone));
        var cell = page.Locator(Rows).Nth(1).Locator("td").Nth(2);

        await Expect(page.Locator(Shown)).ToHaveCountAsync(0);
        await (phone ? cell.TapAsync() : cell.ClickAsync());

        await Expect(page.Locator($"{Shown} h3")).ToHaveTextAsync("Point 2: 2 drives");
        await Expect(page.Locator($"{Shown} h4")).ToHaveTextAsync(["Drives", "CPUs", "Commands, for PowerShell"]);
        await Expect(page.Locator($"{Shown} table").First.Locator("td:first-child")).ToHaveTextAsync(["S1", "S2"]);
        Assert.True(await page.Locator(Shown).EvaluateAsync<bool>("point => point.scrollWidth <= point.clientWidth"));
        await page.GoBackAsync();
        await Expect(page.Locator(Shown)).ToHaveCountAsync(0);
        await Expect(cell).ToBeInViewportAsync();
    }

    [SkippableFact]
    public async Task The_keyboard_opens_a_point_and_comes_back_to_its_row_and_its_address_opens_it_again()
    {
        var page = await browser.Open(SamplePages.Html("scaling"));
        var link = page.Locator($"{Rows} a").Nth(2);

        await link.PressAsync("Enter");
        await Expect(page.Locator(Shown)).ToContainTextAsync("Latency tails");
        var address = page.Url;
        await page.Keyboard.PressAsync("Escape");
        await Expect(link).ToBeFocusedAsync();
        Assert.Equal("", await page.EvaluateAsync<string>("location.hash"));

        await page.GotoAsync("about:blank");
        await page.GotoAsync(address);
        await Expect(page.Locator($"{Shown} h3")).ToContainTextAsync("Point 3:");
    }

    [SkippableTheory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task Without_scripts_a_link_still_shows_its_point_and_no_control_is_dead(bool phone)
    {
        var page = await browser.Open(Small.Value, new(phone, Scripts: false));

        await page.Locator($"{Rows} a").Nth(2).ClickAsync();

        await Expect(page.Locator($"{Shown} h3")).ToHaveTextAsync("Point 3: 4 drives");
        await Expect(page.Locator($"{Shown} h3")).ToBeInViewportAsync();
        await Expect(page.Locator("#points .control:visible, #points select:visible")).ToHaveCountAsync(0);
    }

    [SkippableTheory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task A_finding_leads_to_its_point_and_the_reader_keeps_their_place(bool phone)
    {
        var page = await browser.Open(Small.Value, new(phone));
        var finding = page.Locator(".finding").First;

        await finding.GetByText("Point: 8 drives").ClickAsync();
        await Expect(page.Locator($"{Shown} h3")).ToHaveTextAsync("Point 4: 8 drives");
        await Button(page, "Close").ClickAsync();
        await Expect(finding).ToBeInViewportAsync();
    }

    [SkippableFact]
    public async Task An_outlier_of_a_fleet_leads_to_the_table_of_its_point()
    {
        var page = await browser.Open(SamplePages.Html("fleet"));

        await page.Locator(".finding").First.GetByText("Point: ").ClickAsync();

        await Expect(page.Locator("#fleet-points table:visible")).ToBeInViewportAsync();
    }

    [SkippableTheory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task Copy_puts_the_commands_on_the_clipboard(bool phone)
    {
        var page = await browser.Open(Small.Value, new(phone));
        await page.Locator($"{Rows} a").Nth(1).ClickAsync();

        await Button(page, "Copy").ClickAsync();
        await Expect(Button(page, "Copied")).ToBeVisibleAsync();

        await page.Locator(Shown)
            .EvaluateAsync("point => point.appendChild(document.createElement('textarea')).focus()");
        await page.Keyboard.PressAsync("Control+V");
        await Expect(page.Locator("textarea"))
            .ToHaveValueAsync(
                """
                @(
                Start-Job { diskspd.exe -b4K -r -Sh -t4 '-ag0,0,1,2,3' -Rxml '#1' }
                Start-Job { diskspd.exe -b4K -r -Sh -t4 '-ag0,16,17,18,19' -Rxml '#2' }
                ) | Wait-Job | Receive-Job
                """.ReplaceLineEndings("\n")
            );
    }

    [SkippableFact]
    public async Task Every_kind_of_column_sorts_by_its_value_and_what_has_none_goes_last()
    {
        // Each is in ascending order.
        Cell[][] columns =
        [
            [Cell.Number(-5.5, 1), Cell.Number(900), Cell.Number(1200), "unknown"],
            [Cell.Percent(9.5, 1), Cell.Percent(10), Cell.Percent(100), "-"],
            [Cell.Of(59, "59 s"), Cell.Of(61, "1 min 1 s"), Cell.Of(3600, "1 h 0 min"), "-"],
            [.. Enum.GetValues<VerdictResult>().Select(result => Cell.Graded(result, VerdictResult.Fail)), "-"],
            ["random-4KiB-q8", "random-128KiB-q8", "random-1MiB-q8", "-"],
            ["randread-8k", "randread-512k", "randread-1m", "-"],
            ["3 of 4", "900 of 1,200", "1,100 of 1,200", "-"],
            ["2026-02-28 23:59 UTC", "2026-03-01 09:00 UTC", "2026-03-01 10:00 UTC", "-"],
        ];
        var table = Table.Of<int>(
            [3, 1, 2, 0],
            [.. columns.Select((cells, number) => ($"C{number}", (Func<int, Cell>)(row => cells[row])))]
        );
        var body = Templates.Render("experiments", new { Table = table });
        var page = await browser.Open(new Page("Sorting", "", [], [new("sorting", "Sorting", body)], "").Render());

        foreach (var (cells, number) in columns.Select((cells, number) => (cells, number)))
        {
            var (texts, shown) = (
                cells.Select(cell => cell.Text).ToList(),
                page.Locator($"td:nth-child({number + 1})")
            );
            await Button(page, $"C{number}").ClickAsync();
            Assert.Equal(texts, await shown.AllTextContentsAsync());
            await page.Keyboard.PressAsync("Enter");
            Assert.Equal([texts[2], texts[1], texts[0], texts[3]], await shown.AllTextContentsAsync());
        }
    }

    [SkippableFact]
    public async Task A_click_on_a_heading_leaves_the_sheet_for_signing_as_it_is()
    {
        var page = await browser.Open(SamplePages.Html("qualification"));
        var sheet = page.Locator(".sheet table");
        var before = await sheet.InnerHTMLAsync();

        await sheet.Locator("th.n").First.ClickAsync();

        Assert.Equal(before, await sheet.InnerHTMLAsync());
        Assert.Empty(browser.Complaints);
    }

    private static ILocator Button(IPage page, string name) =>
        page.GetByRole(AriaRole.Button, new() { Name = name, Exact = true });

    private static async Task Filter(IPage page, string heading, string value) =>
        await page.Locator(".filters").GetByLabel(heading).SelectOptionAsync(value);
}
