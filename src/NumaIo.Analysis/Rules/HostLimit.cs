namespace NumaIo.Analysis.Rules;

public static class HostLimit
{
    /// <summary>The findings that mean a figure may be the host's and not the drive's, whatever their severity.</summary>
    public static IReadOnlyList<string> Ids { get; } = [CpuSaturatedRule.Id, LinkDegradedRule.Id, LinkSaturatedRule.Id, SharedBottleneckRule.Id];
}
