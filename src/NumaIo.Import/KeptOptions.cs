using NumaIo.Import.Readers;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Store;

namespace NumaIo.Import;

/// <summary>Release 1.0 stored no options with a run, so they are read from the reports that its steps kept.</summary>
internal sealed class KeptOptions(ResultsFolder folder, IEnumerable<RunStep> earlier)
{
    private readonly ILookup<Workload, RunStep> _steps = earlier.ToLookup(step => step.Point.Workload);
    private readonly Dictionary<Workload, List<WorkloadValues>> _values = [];

    /// <summary>Whether a run with these values is the same experiment as all that the folder had under a workload.</summary>
    public bool Fits(Workload workload, WorkloadValues values)
    {
        if (!_steps.Contains(workload) || workload.Known.Traits.Options.Any())
        {
            return workload.Known == values;
        }

        if (!_values.TryGetValue(workload, out var known))
        {
            _values[workload] = known = [.. _steps[workload].Select(ValuesOf).Distinct()];
        }

        return known is [var only] && only == values;
    }

    private WorkloadValues ValuesOf(RunStep step) =>
        step.Imported is null
            ? step.Point.Workload.Known
            : WorkloadValues.Common([
                .. step
                    .Imported.Sources.Select((source, position) => Reread(step, source, position) ?? source)
                    .Where(source => source.Targets.Count > 0)
                    .Select(source => source.Workload),
            ]);

    private ImportSource? Reread(RunStep step, ImportSource source, int position)
    {
        if (folder.OutputPath(step, position) is not { } path)
        {
            return null;
        }

        try
        {
            using var file = File.OpenRead(path);
            return ReportFile.Read(source.File, file).Select(run => run.Source).FirstOrDefault(source.IsSameRun);
        }
        catch (Exception failure) when (failure is FormatException or OverflowException)
        {
            return null;
        }
    }
}
