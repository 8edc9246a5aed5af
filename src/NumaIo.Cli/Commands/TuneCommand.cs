using System.CommandLine;
using NumaIo.Cli.Inputs;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Runner.Requests;
using NumaIo.Store;

namespace NumaIo.Cli.Commands;

internal static class TuneCommand
{
    private static readonly Argument<string?> Campaign = CampaignOptions.Campaign(
        " [default: the one in DIR, or 4 KiB random reads on every free drive]"
    );
    private static readonly Option<string> Target = CampaignOptions.Text(
        "--target",
        "PERCENT",
        "The share of the peak that is enough [default: 95%, or 98% with --max-p99]"
    );
    private static readonly Option<string> MaxP99 = CampaignOptions.Text(
        "--max-p99",
        "TIME",
        "Find the most IOPS within this p99 latency, such as 500us or 2ms"
    );
    private static readonly Option<string> Budget = BudgetOption.Described(
        "The most time for all the searches, such as 30m [default: no limit]"
    );

    // Short runs, as a search makes about thirty for each drive count.
    private static readonly Campaign EveryFreeDrive = new()
    {
        Name = "tune",
        Workloads = [Workload.From(WorkloadKey.Defaults.DefaultName(), WorkloadKey.Defaults)],
        WarmupSeconds = 3,
        DurationSeconds = 10,
    };

    public static Command Create()
    {
        Campaign.Arity = ArgumentArity.ZeroOrOne;
        var command = new Command(
            "tune",
            "Search for the fewest cores and least depth that the drives need; the same command resumes"
        )
        {
            Campaign,
            RunCommand.Out,
            Target,
            MaxP99,
            Budget,
            RunCommand.DryRun,
            RunCommand.Detached,
            RunCommand.RetryFailed,
            RunCommand.Progress,
        };
        CampaignOptions.AddForSearchTo(command);
        return command.Does(line =>
        {
            var folder = PathOptions.Folder(line.GetRequiredValue(RunCommand.Out));
            return RunCommand.Run(line, folder, () => Request(line, folder));
        });
    }

    private static RunRequest Request(ParseResult line, ResultsFolder folder)
    {
        if (folder.ReadManifest() is { Campaign.Tuning: null })
        {
            throw new NumaIoException(
                "resume-refused",
                $"{folder.Root} holds other runs than a search. Give --out a new folder."
            );
        }

        var request = CampaignOptions.Request(line, line.GetValue(Campaign), folder, whenNew: EveryFreeDrive);
        var problems = request.Problems.ToList();
        var overrides = new TuningOverrides
        {
            Target = line.GetValue(Target),
            MaxP99 = line.GetValue(MaxP99),
            BudgetSeconds = BudgetOption.Seconds(line, Budget),
            HasThreads = line.Joined(CampaignOptions.Threads) is not null,
            HasDepths = line.Joined(CampaignOptions.QueueDepth) is not null,
        };
        return request with
        {
            Campaign = overrides.Apply(request.Campaign, problems),
            Problems = problems,
            RetryFailed = line.GetValue(RunCommand.RetryFailed),
        };
    }
}
