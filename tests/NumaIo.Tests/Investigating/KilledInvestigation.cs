using System.Diagnostics;
using NumaIo.Model.Results;
using NumaIo.Store;

namespace NumaIo.Tests.Investigating;

internal static class KilledInvestigation
{
    /// <summary>Kills the command at a random moment after each new step or two, and starts it again, until it ends by itself.</summary>
    /// <returns>How often it was killed.</returns>
    public static int RunToItsEnd(string path, Func<Process> start, Action afterKill, int mostKills, TimeSpan oneRun)
    {
        var (folder, random) = (new ResultsFolder(path), new Random(Effort.Seed));
        var kept = new Dictionary<string, string>();
        string[] Steps() => Directory.GetDirectories(Path.Combine(path, "steps"), "0*");
        void AssertNoneIsLost()
        {
            Assert.Subset(Steps().ToHashSet(), kept.Keys.ToHashSet());
            foreach (var step in Steps())
            {
                var text = File.ReadAllText(Path.Combine(step, "step.json"));
                kept.TryAdd(step, text);
                Assert.Equal(kept[step], text);
            }
        }

        var kills = 0;
        for (; ; kills++)
        {
            AssertNoneIsLost();
            using var command = start();
            var (output, errors) = (command.StandardOutput.ReadToEndAsync(), command.StandardError.ReadToEndAsync());
            Programs.WaitUntil(() => command.HasExited || Steps().Length > kept.Count, "a step was committed", 300);
            if (command.WaitForExit(kills < mostKills ? oneRun * random.NextDouble() : TimeSpan.FromMinutes(12)))
            {
                Assert.True(command.ExitCode == 0, errors.Result + output.Result);
                break;
            }

            command.Kill();
            command.WaitForExit();
            afterKill();
            Programs.WaitUntil(() => !folder.IsRunning, "the folder was free");
            Assert.Equal(CampaignState.Complete, folder.Read().State);
        }

        AssertNoneIsLost();
        var record = folder.Read();
        var runs = record.RunsFor(RunPurpose.Experiment).ToList();
        Assert.Empty(record.Damaged);
        Assert.All(runs, run => Assert.Null(run.Failure));
        Assert.Distinct(record.Steps.Select(step => (step.GetType(), step.Slot())));
        Assert.NotEmpty(record.Steps.OfType<ExperimentStep>());
        Assert.All(record.Steps.OfType<ExperimentStep>(), step =>
            Assert.Equal(
                2 * step.Pairs,
                runs.Count(run => run.Point.Id.StartsWith(step.Id + "/", StringComparison.Ordinal))
            )
        );
        Assert.Empty(Directory.GetFiles(path, "numaio-*"));
        return kills;
    }
}
