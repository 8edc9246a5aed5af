using NumaIo.Model.Results;

namespace NumaIo.Engines;

/// <summary>A load's streams, each with engine processes of its own. None is released until all are waiting.</summary>
public sealed class GatedStreams : GatedLoad
{
    private readonly Load load;
    private readonly List<GatedLoad> streams = [];

    // For each command: its stream, and its position among that stream's commands.
    private readonly List<(GatedLoad Stream, int Position)> owners;

    public GatedStreams(IEngine engine, Load load)
    {
        this.load = load;
        try
        {
            foreach (var stream in load.PerStream())
            {
                streams.Add(engine.Gate(stream));
            }
        }
        catch
        {
            Dispose();
            throw;
        }

        owners = [.. streams.SelectMany(stream => stream.Commands.Select((_, position) => (stream, position)))];
        Commands = [.. streams.SelectMany(stream => stream.Commands)];
        Cooldown = streams.Max(stream => stream.Cooldown);
    }

    public override void Start(int process)
    {
        var (stream, position) = owners[process];
        stream.Start(position);
        Processes.Add(stream.Processes[position]);
    }

    public override IEnumerable<int> Waiting(IReadOnlyList<int> positions) =>
        positions
            .GroupBy(process => owners[process].Stream, process => owners[process].Position)
            .SelectMany(own => own.Key.Waiting([.. own]).Select(position => owners.IndexOf((own.Key, position))));

    public override void Open() => streams.ForEach(stream => stream.Open());

    public override void EndCooldown() => streams.ForEach(stream => stream.EndCooldown());

    public override IReadOnlyList<Func<long?>> Counters() => [.. streams.SelectMany(stream => stream.Counters())];

    public override IReadOnlyList<double?> IosSoFar(bool alone = true) =>
        streams
            .Select(stream => stream.IosSoFar(alone: false))
            .Aggregate((sums, ios) => [.. sums.Zip(ios, (sum, more) => sum + more)]);

    public override void StopEarly(int measuredSeconds) => streams.ForEach(stream => stream.StopEarly(measuredSeconds));

    public override LoadOutcome Judge(IReadOnlyList<Launch> launches, IReadOnlyList<LaunchOutput> outputs) =>
        StreamOutcomes.Combine(
            load,
            streams.ConvertAll(stream => stream.Judge(Own(stream, launches), Own(stream, outputs)))
        );

    public override LoadOutcome JudgeAtGate(
        IReadOnlyList<Launch> launches,
        IReadOnlyList<LaunchOutput> outputs,
        IReadOnlyList<bool> absent
    ) =>
        StreamOutcomes.Combine(
            load,
            streams.ConvertAll(stream =>
                stream.JudgeAtGate(Own(stream, launches), Own(stream, outputs), Own(stream, absent))
            )
        );

    public override void Dispose() => streams.ForEach(stream => stream.Dispose());

    private List<T> Own<T>(GatedLoad stream, IReadOnlyList<T> ofEachProcess) =>
        [.. ofEachProcess.Where((_, process) => owners[process].Stream == stream)];
}
