using System.Text.RegularExpressions;

namespace NumaIo.Tests.Manual;

public class LinkTests
{
    private static readonly string[] SourceTypes = [".cs", ".ps1", ".psd1", ".sh", ".txt", ".json", ".liquid", ".js"];

    public static TheoryData<string> Pages => ["README.md", .. ManualPages()];

    [Theory]
    [MemberData(nameof(Pages))]
    public void Every_link_leads_to_a_file_and_a_heading(string page)
    {
        var folder = Path.GetDirectoryName(page)!;
        var broken = Captures(Read(page), @"\]\((?!https?:)([^)]+)\)")
            .Select(link => link[0] == '#' ? page + link : Path.Combine(folder, link))
            .Where(link => !Resolves(link));

        Assert.Empty(broken);
    }

    [Fact]
    public void The_index_lists_every_page() =>
        Assert.All(ManualPages(), page => Assert.Contains($"]({page}", Read("README.md")));

    [Fact]
    public void Every_page_that_the_source_names_exists()
    {
        var named = ((string[])["src", "scripts", "profiles"])
            .SelectMany(folder => Directory.EnumerateFiles(Repository.At(folder), "*", SearchOption.AllDirectories))
            .Where(file =>
                SourceTypes.Contains(Path.GetExtension(file)) && !Regex.IsMatch(file, @"NumaIo\.\w+[\\/](bin|obj)[\\/]")
            )
            .SelectMany(file => Captures(File.ReadAllText(file), @"\b(docs[/\\][\w-]+\.md(#[\w-]+)?)"))
            .ToList();

        Assert.NotEmpty(named);
        Assert.All(named, link => Assert.True(Resolves(link.Replace('\\', '/')), link));
    }

    [Theory]
    [MemberData(nameof(Pages))]
    public void Every_option_in_an_example_is_one_of_its_command(string page)
    {
        foreach (Match example in Regex.Matches(Read(page), @"\bnumaio ((?:bios \w+)|[a-z]+) ([^`#|\n]*--[^`#|\n]*)"))
        {
            var command = example.Groups[1].Value.Replace(' ', '-');
            var help = Read($"tests/NumaIo.Tests/Snapshots/Approved/Help.numaio-{command}.verified.txt");
            Assert.All(Captures(example.Groups[2].Value, "(--[a-z0-9-]+)"), option =>
                Assert.Matches($" {option}[ ,]", help)
            );
        }
    }

    private static IEnumerable<string> ManualPages() =>
        Directory.EnumerateFiles(Repository.At("docs"), "*.md").Select(file => "docs/" + Path.GetFileName(file));

    private static string Read(string path) => File.ReadAllText(Repository.At(path));

    private static IEnumerable<string> Captures(string text, string pattern) =>
        Regex.Matches(text, pattern).Select(match => match.Groups[1].Value);

    private static bool Resolves(string link)
    {
        var parts = link.Split('#');
        return Path.Exists(Repository.At(parts[0])) && (parts.Length == 1 || Anchors(parts[0]).Contains(parts[1]));
    }

    // As GitHub makes them.
    private static IEnumerable<string> Anchors(string page) =>
        Captures(Read(page), @"(?m)^#+ ([^\r\n]+)")
            .Select(heading => Regex.Replace(heading.ToLowerInvariant(), @"[^\w -]", "").Replace(' ', '-'));
}
