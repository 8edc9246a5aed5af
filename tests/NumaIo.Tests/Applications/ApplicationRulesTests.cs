using System.Text;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Platform.Processes;
using NumaIo.Runner.Planning;
using NumaIo.Runner.Requests;

namespace NumaIo.Tests.Applications;

public class ApplicationRulesTests
{
    private const string Score = """ "score": { "pattern": "=(.*)", "unit": "u", "higherIsBetter": true } """;

    [Theory]
    [InlineData($""" "command": [], {Score} """, "the list is empty")]
    [InlineData($""" "command": ["a", "C:\temp"], {Score} """, "control character")]
    [InlineData($""" "command": "a", "where": "each-l3", "node": 1, {Score} """, "only with \"where\": \"node\"")]
    [InlineData($$""" "command": ["a", "{node}"], {{Score}} """, "has no value")]
    [InlineData($""" "command": "a", "inputs": ["x/in", "y/in"], {Score} """, "two inputs are named in")]
    [InlineData($""" "command": "a", "args": ["b"], {Score} """, "as one list")]
    [InlineData(""" "command": "a" """, "score: a value is required")]
    [InlineData(""" "command": "a", "score": { "pattern": "(", "unit": "u", "higherIsBetter": true } """, "not a regular expression")]
    [InlineData(""" "command": "a", "score": { "pattern": "[0-9]+", "unit": "u", "higherIsBetter": true } """, "round brackets")]
    [InlineData(""" "command": "a", "score": { "pattern": "(.)", "unit": "u" } """, "higherIsBetter: a value is required")]
    [InlineData(""" "command": "a", "score": { "pattern": "(.)", "unit": "u", "higherIsBetter": true, "file": "../old" } """, "itself writes")]
    [InlineData(""" "command": "a", "score": { "pattern": "(.)", "unit": "u", "higherIsBetter": true, "file": "/old" } """, "itself writes")]
    [InlineData(""" "command": "a", "inputs": "x/old", "score": { "pattern": "(.)", "unit": "u", "higherIsBetter": true, "file": "old" } """, "itself writes")]
    public void A_bad_application_is_refused_with_the_fix(string keys, string expected)
    {
        var problems = new List<string>();
        Read(keys, problems);

        Assert.Contains(expected, Assert.Single(problems), StringComparison.Ordinal);
    }

    [Theory]
    [InlineData("each-node", 2, "1 1 64", "1:0-63")]
    [InlineData("each-l3", 32, "31 1 4", "1:60-63")]
    [InlineData("node", 1, "0 0 64", "0:0-63")]
    public void Copies_get_their_own_CPUs_and_numbers(string where, int count, string lastArgument, string lastCpus)
    {
        var application = Read($$""" "command": ["a", "{copy} {node} {cores}"], "where": "{{where}}", {{Score}} """, []).Applications[0];
        var copies = ApplicationCopy.Of(application, Synthetic.Machine(cores: 128, nodes: 2));

        Assert.Equal((count, lastArgument, lastCpus), (copies.Count, copies[^1].Command[1], CpuId.Describe(copies[^1].Cpus)));
        Assert.Distinct(copies.SelectMany(copy => copy.Cpus));
    }

    [Theory]
    [InlineData("\"run.BAT\"", "starts no shell unasked")]
    [InlineData("\"run.cmd.\"", "starts no shell unasked")]
    [InlineData("\"a.exe\", \"node\": 9", "node 9, which has no CPU")]
    public void What_cannot_run_on_the_machine_is_found_before_any_run(string command, string expected)
    {
        var machine = Synthetic.Machine();
        var request = new RunRequest { Campaign = Read($"\"command\": {command}, {Score}", []), Folder = new("unused"), AllowCommands = true, MachineFile = new("synthetic", machine) };

        Assert.Contains(expected, Assert.Single(ApplicationChecks.Problems(request, machine)), StringComparison.Ordinal);
    }

    [Theory]
    [InlineData("rate=1\r\nrate=2.5e3\r\ndone", 2500.0)]
    [InlineData("rate=-4", -4.0)]
    [InlineData("rate=1,5", null)]
    [InlineData("rate=1\nrate=NaN", null)]
    [InlineData("rate=1e308", null)]
    [InlineData("nothing", null)]
    public void The_score_is_the_last_match_and_only_if_it_is_a_number(string output, double? expected)
    {
        var (score, failure) = ScorePicker.Pick(new(@"^rate=(\S+)$", "u", HigherIsBetter: true), output);

        Assert.Equal((expected, expected is null), (score, failure is not null));
    }

    [Fact]
    public void A_flood_of_output_keeps_its_end_from_the_start_of_a_line()
    {
        var flood = new MemoryStream(Encoding.ASCII.GetBytes(string.Concat(Enumerable.Range(100_000, 400_000).Select(number => $"{number}\n"))));

        var lines = Encoding.ASCII.GetString(new PipeDrain(flood, limit: 100_000, keepsEnd: true).Collect()).Split('\n');

        Assert.Equal(["[NumaIo dropped the earlier output.]", "485715"], lines[..2]);
        Assert.Equal("499999", lines[^2]);
    }

    private static Campaign Read(string keys, List<string> problems) =>
        CampaignReader.Read(Encoding.UTF8.GetBytes($$"""{ "workloads": [{}], "applications": [ { "name": "app", {{keys}} } ] }"""), "campaign.json", problems);
}
