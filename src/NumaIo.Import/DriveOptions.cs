using NumaIo.Model.Results;

namespace NumaIo.Import;

/// <summary>Options of single drives do not split a series. They start another only where two runs would otherwise be repeats.</summary>
internal static class DriveOptions
{
    /// <summary>The options that set a run apart from one of the same point. None when it is a repeat.</summary>
    public static List<string> Telling(RunGroup group, RunStep? earlier)
    {
        if (earlier?.Imported is not { } origin)
        {
            return [];
        }

        var (ours, theirs) = (Of(group.Runs.Select(run => run.Source)), Of(origin.Sources));
        if (origin.Sources.All(source => source.DriveOptions is null))
        {
            // Release 1.0 stored none, so only what was set for a target can be known to differ.
            ours.RemoveAll(option => !option.Contains(ImportSource.OnTarget, StringComparison.Ordinal));
        }

        var added = ours.Except(theirs).ToList();
        var differing = added.Count > 0 ? added : theirs.Except(ours).Select(option => "no " + option).ToList();

        // Without its target, an option names the same series at every drive count.
        var had = group.Workload.Traits.Options.ToList();
        var plain = differing.Select(option => option.Split(ImportSource.OnTarget)[0]).Except(had).ToList();
        return plain.Count > 0 ? plain : [.. differing.Except(had)];
    }

    private static List<string> Of(IEnumerable<ImportSource> sources) =>
        [.. sources.SelectMany(source => source.DriveOptions ?? [])];
}
