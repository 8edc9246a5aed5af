using System.Text;
using System.Text.RegularExpressions;
using Microsoft.Playwright;
using NumaIo.Tests.Rigs;

namespace NumaIo.Tests.Reports;

[Collection(Browser.Name)]
[Trait("Category", Rig.Name)]
public class PrintTests(Browser browser)
{
    // Of each heading or summary that is printed, what follows it up to the next heading of its rank must show something.
    private const string EmptyHeadings = """
        [...document.querySelectorAll("h2, h3, summary")].filter(heading => {
          for (let next = (heading.closest(".bar") ?? heading).nextElementSibling; next && next.tagName !== heading.tagName; next = next.nextElementSibling) {
            if (next.checkVisibility() && next.getBoundingClientRect().height > 0) {
              return false;
            }
          }
          return heading.checkVisibility();
        }).map(heading => heading.textContent)
        """;

    public static TheoryData<string> Kinds => SamplePages.Kinds;

    [SkippableTheory]
    [MemberData(nameof(Kinds))]
    public async Task A_page_prints_light_on_under_ten_sheets_with_no_empty_heading_even_without_scripts(string kind)
    {
        var page = await browser.Open(SamplePages.Html(kind), new(Dark: true, Scripts: false));
        await page.EmulateMediaAsync(new() { Media = Media.Print });

        Assert.False(await PageTests.IsDark(page));
        Assert.Empty(await page.EvaluateAsync<string[]>(EmptyHeadings));
        Assert.InRange(await Sheets(page), 1, 9);
    }

    [SkippableFact]
    public async Task Scripts_change_nothing_on_paper_and_printing_leaves_the_page_as_it_was()
    {
        var sheets = await Sheets(await browser.Open(SamplePages.Html("nps"), new(Scripts: false)));
        var page = await browser.Open(SamplePages.Html("nps"));
        var unfolded = await page.Locator("details[open]").CountAsync();

        Assert.Equal(sheets, await Sheets(page));
        Assert.Equal(unfolded, await page.Locator("details[open]").CountAsync());
    }

    private static async Task<int> Sheets(IPage page) =>
        Regex.Count(Encoding.Latin1.GetString(await page.PdfAsync(new() { Format = "A4" })), @"/Type /Page\b");
}
