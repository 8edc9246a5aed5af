using System.Text.RegularExpressions;

namespace NumaIo.Model.Numa;

/// <summary>Where a BIOS offers sub-NUMA clustering only as "Enabled", the processor decides between two clusters and three.</summary>
internal static partial class XeonClusters
{
    /// <summary>False only when the model is known, and cannot give the profile's number of clusters.</summary>
    public static bool Allow(string? cpuModel, NumaProfile profile)
    {
        if (cpuModel is null || profile.Processor != ProcessorFamily.Intel)
        {
            return true;
        }

        return profile.MemoryDomainsPerPackage switch
        {
            2 => !ThreeDies().IsMatch(cpuModel),
            3 => !NeverThreeDies().IsMatch(cpuModel),
            _ => true,
        };
    }

    [GeneratedRegex(@"Xeon\S* 69\d\dP", RegexOptions.IgnoreCase)]
    private static partial Regex ThreeDies();

    // The Scalable generations, and Xeon 6 below the 6900 series.
    [GeneratedRegex(@"Xeon\S* (Platinum|Gold|Silver|Bronze|6[357]\d\d[PE])", RegexOptions.IgnoreCase)]
    private static partial Regex NeverThreeDies();
}
