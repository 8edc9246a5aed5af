using NumaIo.Engines;
using NumaIo.Platform.Processes;
using NumaIo.Runner.Collectors;

namespace NumaIo.Tests.Measuring;

internal sealed class FailingCollector(string failsAt) : Collector(failsAt)
{
    public List<string> Calls { get; } = [];

    public override void Start() => Enter("start");

    public override void WindowOpened(IReadOnlyList<ChildProcess> engines) => Enter("open");

    public override void WindowClosed() => Enter("close");

    public override LoadOutcome Finish(LoadOutcome outcome)
    {
        Enter("finish");
        return outcome;
    }

    public override LoadOutcome Unknown(LoadOutcome outcome, string reason) =>
        outcome with
        {
            SystemLog = new([], $"{outcome.SystemLog?.Unknown}{reason};"),
        };

    public override void Dispose()
    {
        base.Dispose();
        Enter("release");
    }

    private void Enter(string phase)
    {
        Calls.Add(phase);
        if (phase == Subject)
        {
            throw new InvalidOperationException($"no {phase}.");
        }
    }
}
