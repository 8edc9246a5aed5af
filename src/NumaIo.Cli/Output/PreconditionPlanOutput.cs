using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Planning;

namespace NumaIo.Cli.Output;

/// <summary>What preconditioning will write, how long that should take, and what the estimate rests on.</summary>
internal sealed class PreconditionPlanOutput(Preparation prepared)
{
    private readonly IReadOnlyList<Work> _work = Schedule.InAnyProfile(prepared.Situation);

    private RandomFillWork? RandomFill => _work.OfType<RandomFillWork>().FirstOrDefault();

    public object? Json() =>
        prepared.Situation.Campaign.Precondition is null
            ? null
            : new
            {
                Purges = _work.OfType<PurgeWork>().Select(purge => purge.Target.Key),
                FillSeconds = Seconds<FillWork>(),
                RandomFillSeconds = Seconds<RandomFillWork>(),
                RoundSeconds = Seconds<RoundWork>(),
                RandomFills = (RandomFill?.Drives ?? []).Select(drive => new
                {
                    Drive = drive.Target.Key,
                    Bytes = drive.BytesLeft,
                    drive.BytesPerSecond,
                    Basis = IsRated(drive) ? "rated" : "assumed",
                }),
            };

    public void Print()
    {
        if (prepared.Situation.Campaign.Precondition is not { } settings)
        {
            return;
        }

        if (_work.OfType<PurgeWork>().Count() is > 0 and var purges)
        {
            Terminal.Line(
                $"The purge first trims all of {Display.Count(purges, "drive")}. A trim is not a format or a sanitize."
            );
        }

        Terminal.Line(
            $"Preconditioning writes each target twice over, then runs each workload for {Display.Range(Display.Number(SteadyState.Window), Display.Number(settings.MaxRounds))} rounds. "
                + $"The estimate assumes {Display.Capacity(FillProgress.AssumedBytesPerSecond)}/s and {SteadyState.Window} rounds."
        );
        if (RandomFill?.Drives.MaxBy(drive => drive.SecondsLeft) is { } slowest)
        {
            Terminal.Line(
                $"Before the rounds of random writes, each gets {Display.Percent(100 * settings.RandomPasses)} of its capacity written at random: "
                    + $"about {Display.Time(Seconds<RandomFillWork>())} for {Display.Capacity(slowest.BytesLeft)} "
                    + $"at {(IsRated(slowest) ? "the rated" : "an assumed")} {Display.Capacity((long)slowest.BytesPerSecond)}/s."
            );
        }
    }

    private double Seconds<T>()
        where T : Work => Math.Round(prepared.SecondsFor(_work.OfType<T>()));

    private bool IsRated(RandomFillDrive drive) =>
        RandomWriteRate.Rated(prepared.Situation.Campaign, drive.Target, RandomFill!.BlockSize) is not null;
}
