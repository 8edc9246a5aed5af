using NumaIo.Model.Points;

namespace NumaIo.Planning.Searching;

/// <summary>The most IOPS. The highest of many noisy means is too high, so it is the mean of all settings that cannot be told from the highest.</summary>
/// <param name="Plateau">Those settings, the highest first.</param>
/// <param name="Runs">How many runs it rests on.</param>
internal sealed record Peak(IReadOnlyList<Setting> Plateau, double Iops, int Runs)
{
    private const double PlateauErrors = 1.5;

    public Setting Leader => Plateau[0];

    /// <summary>Null when there is no setting to choose from.</summary>
    public static Peak? Of(IEnumerable<Setting> settings, Samples samples)
    {
        if (settings.OrderByDescending(samples.Iops).ToList() is not [var leader, ..] ranked)
        {
            return null;
        }

        double Floor(Setting setting) =>
            samples.Iops(leader) * (1 - (PlateauErrors * samples.Error(samples.Count(setting), samples.Count(leader))));
        var plateau = ranked.FindAll(setting => samples.Iops(setting) >= Floor(setting));
        var runs = plateau.Sum(samples.Count);
        return new(plateau, plateau.Sum(setting => samples.Iops(setting) * samples.Count(setting)) / runs, runs);
    }
}
