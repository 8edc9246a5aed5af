using System.Text.RegularExpressions;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Model.Numa;

/// <param name="Profile">Null unless the topology tells.</param>
/// <param name="Candidates">Every known profile that the topology does not contradict.</param>
public sealed record NumaDetection(string? Profile, IReadOnlyList<string> Candidates, string Explanation);

/// <summary>Tells a machine's NUMA profile from its topology.</summary>
public static partial class NumaDetector
{
    private const int GroupSize = 64;
    private const int FirstBuildWithLargeNodes = 20348;

    public static NumaDetection Detect(Machine machine, IReadOnlyList<NumaProfile> known)
    {
        if (machine.Cpus.Count == 0)
        {
            return new(null, [.. known.Select(profile => profile.Name)], "The processors could not be read, so the NUMA profile is unknown.");
        }

        var packages = PackageShape.Of(machine);
        var family = FamilyOf(machine.Host.CpuModel);
        bool Possible(NumaProfile profile) => (family is null || profile.Processor is null || profile.Processor == family) && Fits(profile, machine, packages);

        var candidates = known.Where(Possible).ToList();
        NumaDetection Result(NumaProfile? profile, string conclusion) =>
            new(profile?.Name, [.. candidates.Select(candidate => candidate.Name)], $"{Describe(machine, packages)} {conclusion}");

        if (candidates.Count == 0)
        {
            return Result(null, known.Count == 0 ? "No NUMA profile is known." : $"That fits none of {Names(known)}.");
        }

        // A short list must not hide a look-alike: a split NPS1 is not NPS2 because the campaign names only nps2.
        var lookAlikes = candidates.Concat(family is null ? [] : NumaProfiles.BuiltIn.Where(Possible)).DistinctBy(profile => profile.Name).ToList();
        var sameMemory = lookAlikes.DistinctBy(profile => profile.MemoryDomainsPerPackage).Count() == 1;
        var onlyL3Nodes = lookAlikes.TrueForAll(profile => profile.L3AsNode) && packages.All(package => package.Nodes.Count > PackageShape.MostMemoryDomains);
        var chosen = (sameMemory, onlyL3Nodes) switch
        {
            (false, false) => null,
            _ when candidates.Count == 1 => candidates[0],
            (true, _) => Only(candidates, profile => !profile.L3AsNode),
            _ => Only(candidates, profile => profile.MemoryDomainsPerPackage == 1),
        };

        var others = lookAlikes.Where(profile => profile != chosen).ToList();
        return Result(chosen, chosen is null ? $"That fits {Names(lookAlikes)} alike{WhyAlike(machine, packages, family)}. Say which with --numa-profile."
            : others.Count == 0 ? $"That is {chosen.Name}."
            : $"That is taken as {chosen.Name}, though {Names(others)} would look the same. If the BIOS says otherwise, use --numa-profile.");
    }

    /// <summary>Null for a model that says too little, as under QEMU.</summary>
    public static ProcessorFamily? FamilyOf(string? cpuModel) => cpuModel switch
    {
        null => null,
        _ when FirstEpycModel().IsMatch(cpuModel) => ProcessorFamily.FirstEpyc,
        _ when EpycModel().IsMatch(cpuModel) => ProcessorFamily.Epyc,
        _ when IntelModel().IsMatch(cpuModel) => ProcessorFamily.Intel,
        _ => null,
    };

    private static bool Fits(NumaProfile profile, Machine machine, IReadOnlyList<PackageShape> packages)
    {
        var domains = profile.MemoryDomainsPerPackage;
        var nodes = machine.Cpus.DistinctBy(cpu => cpu.Node).Count();
        var nodeSpansPackages = packages.Sum(package => package.Nodes.Count) > nodes;
        if (domains == 0)
        {
            return packages.Count > 1
                && (profile.L3AsNode ? !nodeSpansPackages && packages.All(package => package.EachL3IsANode) : Gives(machine, 1, machine.Cpus.Count, nodes));
        }

        return !nodeSpansPackages && packages.All(package => profile.L3AsNode
            ? package.EachL3IsANode && package.L3Domains % domains == 0 && (package.MemoryDomains?.Count ?? domains) == domains
            : Gives(machine, domains, package.Cpus, package.Nodes.Count) && (package.MemoryDomains?.Count ?? domains) == domains);
    }

    private static bool Gives(Machine machine, int domains, int cpus, int nodes)
    {
        var mostPieces = SplitsNodes(machine) ? (int)Math.Ceiling((double)cpus / domains / GroupSize) : 1;
        return nodes >= domains && nodes <= domains * mostPieces && nodes % domains == 0;
    }

    // Before Server 2022, Windows cuts a node of more than 64 CPUs into artificial nodes.
    private static bool SplitsNodes(Machine machine) => machine.Host is { Os: OsKind.Windows, OsBuild: null or < FirstBuildWithLargeNodes }
        && machine.Cpus.GroupBy(cpu => cpu.Node).All(node => node.Count() <= GroupSize);

    private static string WhyAlike(Machine machine, IReadOnlyList<PackageShape> packages, ProcessorFamily? family) =>
        family is null ? ", and the CPU model does not show which settings it has"
        : packages.All(package => package.EachL3IsANode) ? ", because each L3 domain is a node either way"
        : SplitsNodes(machine) && machine.Cpus.Count > GroupSize ? ", because Windows before Server 2022 splits a node of more than 64 CPUs"
        : "";

    private static string Describe(Machine machine, IReadOnlyList<PackageShape> packages) =>
        $"The machine has {Display.Count(packages.Count, "package")}, {Display.Count(machine.Cpus.DistinctBy(cpu => cpu.Node).Count(), "node")} with CPUs "
        + $"and {Display.Count(packages.Sum(package => package.L3Domains), "L3 domain")} ({machine.Host.CpuModel ?? "unknown CPU model"}).";

    private static NumaProfile? Only(List<NumaProfile> profiles, Predicate<NumaProfile> test) => profiles.FindAll(test) is [var only] ? only : null;

    private static string Names(IEnumerable<NumaProfile> profiles) => string.Join(", ", profiles.Select(profile => profile.Name));

    [GeneratedRegex(@"EPYC\s+[37]\d\d1", RegexOptions.IgnoreCase)]
    private static partial Regex FirstEpycModel();

    [GeneratedRegex("EPYC|Threadripper PRO", RegexOptions.IgnoreCase)]
    private static partial Regex EpycModel();

    // Only Xeons have SNC. Any other Intel model, such as the one that QEMU emulates, says nothing.
    [GeneratedRegex("Xeon", RegexOptions.IgnoreCase)]
    private static partial Regex IntelModel();
}
