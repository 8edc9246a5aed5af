using NumaIo.Model.Text;

namespace NumaIo.Engines;

/// <summary>The longest that one load may be measured for.</summary>
/// <param name="Reason">What would go wrong after that, as the end of a sentence.</param>
public sealed record DurationLimit(int Seconds, string Reason)
{
    public static DurationLimit Of(double most, double perSecond, string reason) =>
        new((int)Math.Min(int.MaxValue, most / perSecond), reason);

    /// <param name="otherwise">The way to a longer test.</param>
    public string Refusal(Load load, string key, string otherwise) =>
        $"\"{key}\" is {Display.Time(load.DurationSeconds)}, too long for workload '{load.Workload.Name}': {Reason}. Use at most {Seconds} s{otherwise}.";
}
