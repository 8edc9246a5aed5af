namespace NumaIo.Planning.Points;

/// <summary>What the planner has to say, gathered so that the user hears it all at once.</summary>
internal sealed class PlanNotes
{
    public List<string> Problems { get; } = [];

    public List<string> Warnings { get; } = [];

    public List<LeftOutDrive> LeftOut { get; } = [];
}
