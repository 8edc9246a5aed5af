using System.Security.Cryptography;
using System.Text.Json.Nodes;
using System.Xml.Linq;
using NumaIo.Tests.Snapshots;

namespace NumaIo.Tests.Validation;

public sealed class OtherSpecTests : IDisposable
{
    private readonly TempFolder _folder = new();

    private string Out => _folder.At("out");

    public void Dispose() => _folder.Dispose();

    [Fact]
    public void A_measured_folder_is_judged_by_another_spec_and_no_byte_of_it_changes()
    {
        var source = Repository.At("tests", "NumaIo.Tests", "Fixtures", "format-1", "compare", "base");
        foreach (var file in Directory.GetFiles(source, "*", SearchOption.AllDirectories))
        {
            _folder.Write(Path.Combine("out", Path.GetRelativePath(source, file)), File.ReadAllText(file));
        }

        Cli("report", Out).Expect(0);
        var before = Hashes();
        var strict = Spec("strict", Lab.Read4K, "90M");

        var results = Cli("results", Out, "--spec", strict, "--junit", _folder.At("junit.xml")).Expect(4).Json;
        var report = Programs.Run(Programs.NumaIo, ["report", Out, "--spec", strict], folder: _folder.Root).Expect(0);
        Cli("report", Out, "--spec", strict, "--out", Path.Combine(Out, ".", "report.html")).Expect(2);

        Assert.Equal(before, Hashes());
        Assert.Equal("""["strict"]""", results["rejudgedBy"]!.ToJsonString());
        Assert.Null(results["report"]);
        Assert.All(Ratings(results), verdict => Assert.InRange((double)verdict["marginPercent"]!, -100, -90));
        Assert.Contains("strict", XElement.Load(_folder.At("junit.xml")).Attribute("name")!.Value);
        Assert.Equal(_folder.At("out-strict.html"), report.Stdout.Trim());
        Assert.Contains("Judged afterwards", File.ReadAllText(_folder.At("out-strict.html")));
        Assert.Null(Cli("results", Out).Expect(0).Json["verdict"]);
    }

    [Theory]
    [InlineData("randread", 1, 1000, 0, "Measured as found")]
    [InlineData("randread", 1, 2000, 5, "may have been the limit")]
    [InlineData("randread", 1, 100, 5, "far beyond")]
    [InlineData("randwrite", 1, 1000, 5, "only in steady state")]
    [InlineData("randread", 0, 1000, 5, "without a cache")]
    [InlineData(null, 1, 1000, 5, "known to be this load")]
    public void An_import_is_judged_only_as_far_as_its_report_tells(
        string? mode,
        int direct,
        int rated,
        int exitCode,
        string message
    )
    {
        Import(mode, direct);
        var load = mode == "randwrite" ? Lab.Read4K.Replace(": 0", ": 100") : Lab.Read4K;

        var results = Cli("results", Out, "--spec", Spec("sheet", load, $"{rated}")).Expect(exitCode).Json;

        Assert.Contains(message, Assert.Single(Ratings(results))["message"].Text());
    }

    [Theory]
    [InlineData(5, "random_distribution=zipf:1.2")]
    [InlineData(5, "size=1g")]
    [InlineData(5, "size=1g", "offset=1g")]
    [InlineData(0, "size=100%")]
    [InlineData(0, "offset=1m")]
    public void An_import_that_kept_to_part_of_the_drive_does_not_pass_a_rating(int exitCode, params string[] options)
    {
        Import("randread", direct: 1, options);

        Cli("results", Out, "--spec", Spec("sheet", Lab.Read4K, "1000")).Expect(exitCode);
    }

    [Fact]
    public void Of_several_specs_none_is_taken_for_an_unknown_drive_and_twins_are_refused()
    {
        Import("randread", direct: 1);
        var specs = "template,micron-7300-pro-1920";

        Assert.Contains("model and capacity are unknown", Cli("results", Out, "--spec", specs).Expect(5).Stdout);
        Assert.Equal(
            "spec-invalid",
            Cli("results", Out, "--spec", "template,template").Expect(2).Json["error"]!["id"].Text()
        );
    }

    private static Finished Cli(params string[] arguments) => CommandLine.Run([.. arguments, "--json"]);

    private static IEnumerable<JsonNode> Ratings(JsonNode results) =>
        results["verdicts"]!
            .AsArray()
            .OfType<JsonNode>()
            .Where(verdict => verdict["rated"] is not null)
            .DefaultIfEmpty()!;

    private string Spec(string name, string load, string iops) =>
        _folder.Write($"{name}.json", $$"""{ "ratings": { {{load}}, "iops": "{{iops}}" } }""");

    // A synthetic report of 1,100 IOPS.
    private void Import(string? mode, int direct, params string[] more)
    {
        var options = new JsonObject
        {
            ["filename"] = "/dev/nvme9n1",
            ["bs"] = "4k",
            ["iodepth"] = "1",
            ["direct"] = $"{direct}",
            ["rw"] = mode ?? "randread",
        };
        foreach (var option in more.Select(text => text.Split('=')))
        {
            options[option[0]] = option[1];
        }

        if (mode is null)
        {
            options["bssplit"] = "4k/50:8k/50";
            options.Remove("bs");
        }

        var report = $$"""
            { "fio version": "fio-3.33", "jobs": [ { "jobname": "synthetic", "groupid": 0, "error": 0, "job options": {{options}},
              "{{(
                mode == "randwrite" ? "write" : "read"
            )}}": { "io_bytes": 45056000, "bw_bytes": 4505600, "iops": 1100, "runtime": 10000, "total_ios": 11000 } } ] }
            """;
        Cli("import", _folder.Write("fio.json", report), "--out", Out).Expect(0);
    }

    private List<string> Hashes() =>
        [
            .. Directory
                .GetFiles(Out, "*", SearchOption.AllDirectories)
                .Order()
                .Select(file => $"{file} {Convert.ToHexString(SHA256.HashData(File.ReadAllBytes(file)))}"),
        ];
}
