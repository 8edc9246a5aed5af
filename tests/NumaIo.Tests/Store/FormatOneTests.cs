using System.Text.Json.Nodes;
using NumaIo.Analysis;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Reports;
using NumaIo.Store;

namespace NumaIo.Tests.Store;

/// <summary>What a release saved, every later one opens whole. When one of these fails, fix the code and never the fixture.</summary>
public class FormatOneTests
{
    [Theory]
    [InlineData("everything")]
    [InlineData("faults")]
    [InlineData("profiles")]
    [InlineData("imported")]
    public void A_results_folder_gives_the_same_figures(string name)
    {
        var folder = Repository.Fixture("format-1", name);
        var record = new ResultsFolder(folder).Read();

        Assert.Equal((CampaignState.Complete, 0), (record.State, record.Damaged.Count));

        var analysis = CampaignAnalysis.Of(record);
        Assert.Equal(
            File.ReadAllLines(folder + ".txt"),
            analysis.Points.Select(point =>
                $"{point.Point.Id} {point.Runs.Count} {Display.Number(point.Iops?.Mean, 2)}"
            )
        );
        Assert.Contains("</html>", HtmlReport.Render(analysis));
    }

    public static TheoryData<string> Folders { get; } =
        new(
            Directory
                .GetFiles(Repository.Fixture("format-1"), "numaio.json", SearchOption.AllDirectories)
                .Select(manifest =>
                    Path.GetRelativePath(Repository.Fixture("format-1"), Path.GetDirectoryName(manifest)!)
                )
                .Where(name => Path.GetFileName(name) != "damaged-file")
        );

    [Theory]
    [MemberData(nameof(Folders))]
    public void A_results_folder_opens_with_every_value(string name)
    {
        var folder = Repository.Fixture("format-1", name);
        var record = new ResultsFolder(folder).Read();

        Assert.Empty(record.Damaged);
        AssertHolds(record.Manifest, Path.Combine(folder, "numaio.json"));
        AssertHoldEach(record.Boots, Directory.GetFiles(Path.Combine(folder, "boots")));
        AssertHoldEach(record.Steps, Directory.GetFiles(folder, "step.json", SearchOption.AllDirectories));
    }

    [Fact]
    public void A_campaign_file_means_what_it_meant_so_that_its_folder_resumes()
    {
        var problems = new List<string>();
        var campaign = CampaignReader.Read(
            File.ReadAllBytes(Repository.Fixture("format-1", "campaign.json")),
            "campaign.json",
            problems
        );

        Assert.Empty(problems);
        Assert.Empty(
            CampaignChanges.Between(
                new ResultsFolder(Repository.Fixture("format-1", "everything")).Read().Campaign,
                campaign
            )
        );
    }

    [Fact]
    public void A_machine_file_opens_with_every_value()
    {
        var path = Repository.Fixture("format-1", "machine.json");

        AssertHolds(MachineReader.Read(File.ReadAllBytes(path), path), path);
    }

    private static void AssertHoldEach(IReadOnlyList<object> values, string[] paths)
    {
        Assert.Equal(paths.Length, values.Count);
        Assert.All(values.Zip(paths.Order(StringComparer.Ordinal)), pair => AssertHolds(pair.First, pair.Second));
    }

    private static void AssertHolds(object value, string path)
    {
        var read = Leaves(JsonNode.Parse(JsonFormat.Write(value))).ToHashSet();
        Assert.Empty(
            Leaves(JsonNode.Parse(File.ReadAllText(path)))
                .Where(leaf => !leaf.StartsWith("$.checksum", StringComparison.Ordinal))
                .Except(read)
        );
    }

    private static IEnumerable<string> Leaves(JsonNode? node) =>
        node switch
        {
            null => [],
            JsonObject members => members.SelectMany(member => Leaves(member.Value)),
            JsonArray items => items.SelectMany(Leaves),
            _ => [$"{node.GetPath()} = {node}"],
        };
}
