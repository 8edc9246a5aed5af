using System.Diagnostics;
using System.Text.Json.Nodes;

namespace NumaIo.Tests.Tuning;

internal static class KilledSearch
{
    /// <summary>Kills a search at random moments and resumes it, checking that no step is lost, changed or made twice. Gives its results.</summary>
    public static JsonNode Run(Func<Process> start, string folder, int kills, TimeSpan longestDelay)
    {
        var random = new Random(Effort.Seed);
        Dictionary<string, string> committed = [];
        for (var kill = 0; kill < kills; kill++)
        {
            using var search = start();
            _ = search.StandardOutput.ReadToEndAsync();
            _ = search.StandardError.ReadToEndAsync();

            // Timed from a commit, so that a slow machine does not spend every kill on start-up.
            Programs.WaitUntil(
                () => search.HasExited || Steps(folder).Length > committed.Count,
                "a step is committed",
                240
            );
            Assert.False(
                search.WaitForExit(longestDelay * random.NextDouble()) && kill == 0,
                "It ended before the first kill."
            );
            search.Kill();
            search.WaitForExit();
            AssertNoneIsLost(folder, committed);
        }

        using var last = start();
        var results = Programs.Finish(last, 900).Expect(0).Json;
        AssertNoneIsLost(folder, committed);
        var steps = committed.Values.Select(text => JsonNode.Parse(text)!).ToList();
        var runs = steps
            .Where(step => step["point"] is not null && step["failure"] is null)
            .Select(run => $"{run["point"]!["id"]} {run["repeat"]}")
            .ToList();
        Assert.Equal(Enumerable.Range(1, steps.Count), steps.Select(step => (int)step["number"]!).Order());
        Assert.Equal(runs.Distinct(), runs);
        Assert.Matches(
            "^(choose reject )*choose (confirm|stop)$",
            string.Join(' ', results["tuning"]![0]!["decisions"].Each<string>("action"))
        );
        return results;
    }

    private static string[] Steps(string folder) =>
        Directory.Exists(Path.Combine(folder, "steps"))
            ? Directory.GetDirectories(Path.Combine(folder, "steps"), "0*")
            : [];

    private static void AssertNoneIsLost(string folder, Dictionary<string, string> committed)
    {
        Assert.Subset(Steps(folder).ToHashSet(), committed.Keys.ToHashSet());
        foreach (var step in Steps(folder))
        {
            var text = File.ReadAllText(Path.Combine(step, "step.json"));
            committed.TryAdd(step, text);
            Assert.Equal(committed[step], text);
        }
    }
}
