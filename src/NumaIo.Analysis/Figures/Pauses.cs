using System.Globalization;
using System.Text.RegularExpressions;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>The pauses that a paced load makes by itself, which are no stalls.</summary>
public static partial class Pauses
{
    // A sleep may end late.
    private const double LateSeconds = 0.1;

    /// <summary>The run, with each drive's <see cref="Measurement.PauseSeconds"/>.</summary>
    public static RunStep WithPauses(this RunStep run, Campaign campaign)
    {
        var workload = run.Point.Workload;
        if (!campaign.Paces(workload))
        {
            return run;
        }

        // Threads start together, so at a low rate all of them wait at once for their next I/O.
        var think = ThinkSeconds(campaign, workload);
        Measurement? Paced(Measurement? measured) =>
            measured is { Iops: > 0 }
                ? measured with
                {
                    PauseSeconds = think + LateSeconds + (2 * Math.Max(1, workload.Threads) / measured.Iops),
                }
                : measured;
        return run with
        {
            Drives = [.. run.Drives.Select(drive => drive with { Measurement = Paced(drive.Measurement) })],
        };
    }

    // Of imported runs only DiskSpd's have a series, so a trait is in its unit.
    private static double ThinkSeconds(Campaign campaign, Workload workload) =>
        workload
            .Known.Traits.All.Where(trait => trait.Kind == TraitKind.ThinkTime)
            .Select(trait => "-j" + trait.Value)
            .Concat(campaign.ExtraArguments)
            .Select(ThinkSeconds)
            .DefaultIfEmpty()
            .Max();

    private static double ThinkSeconds(string argument)
    {
        if (ThinkTime().Match(argument) is not { Success: true } match)
        {
            return 0;
        }

        var unit = match.Groups["unit"].Value.ToLowerInvariant() switch
        {
            "" when argument.StartsWith("-j", StringComparison.Ordinal) => 1e-3,
            "" or "us" or "usec" => 1e-6,
            "ms" or "msec" => 1e-3,
            "s" => 1,
            "m" => 60,
            _ => double.MaxValue,
        };
        return unit * double.Parse(match.Groups["count"].Value, CultureInfo.InvariantCulture);
    }

    [GeneratedRegex(@"\A(-j|--thinktime=)(?<count>[0-9]+)(?<unit>.*)")]
    private static partial Regex ThinkTime();
}
