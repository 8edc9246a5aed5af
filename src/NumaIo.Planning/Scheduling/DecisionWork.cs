using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>A decision that follows from the committed runs, and has yet to be committed itself.</summary>
public sealed record DecisionWork(Step Decision) : Work
{
    public override string Describe() => "decision";
}
