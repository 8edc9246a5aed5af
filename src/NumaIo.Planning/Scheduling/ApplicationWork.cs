using NumaIo.Model.Campaigns;

namespace NumaIo.Planning.Scheduling;

public sealed record ApplicationWork(Application Application, int Repeat) : Work
{
    public override string Describe() => $"application {Application.Name}, repeat {Repeat}";
}
