using NumaIo.Analysis.Investigating;
using NumaIo.Model.Points;

namespace NumaIo.Planning.Investigating;

/// <summary>Two loads that differ in one thing.</summary>
/// <param name="Name">Tells it from the point's other experiments, and is the same whenever the same thing is tried.</param>
/// <param name="Finding">The id of the finding that it tests, if any.</param>
/// <param name="Change">Reads on from "tried".</param>
/// <param name="Watched">The drives whose IOPS are compared, by position in the campaign's point. Each side has those that it runs.</param>
public sealed record Experiment(
    string Name,
    string? Finding,
    string Change,
    Point Control,
    Point Treatment,
    IReadOnlyList<int> Watched
)
{
    private readonly string? _suspected;

    /// <summary>In words. An experiment without a finding must set it.</summary>
    public string Suspected
    {
        get => _suspected ?? Cause.Of(Finding!).Name;
        init => _suspected = value;
    }

    /// <summary>The flags of <c>run</c> that give the treatment.</summary>
    public string? Flags { get; init; }

    public string Id => $"{Control.Id}/{Name}";

    internal string ControlId => Id + "/control";

    internal string TreatmentId => Id + "/treatment";
}
