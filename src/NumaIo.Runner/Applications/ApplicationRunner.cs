using System.Diagnostics;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Platform.Processes;

namespace NumaIo.Runner.Applications;

/// <summary>Runs the copies of an application side by side, each in a fresh folder.</summary>
internal static class ApplicationRunner
{
    // A user's program has no business with the BMC.
    private const string BmcPassword = "NUMAIO_BMC_PASSWORD";

    public static (IReadOnlyList<CopyOutcome> Outcomes, double? Seconds) Run(
        Application application,
        IReadOnlyList<ApplicationCopy> copies,
        string? scratchFolder,
        CancellationToken cancel
    )
    {
        using var folders = new WorkingFolders(scratchFolder);
        var children = new List<ChildProcess>();
        try
        {
            // Every folder is ready before the first copy starts, so that the copies start together.
            var places = copies.Select(_ => folders.Add(application.Inputs)).ToList();
            var program = ChildProcess.Locate(application.Command[0]) ?? application.Command[0];
            var clock = Stopwatch.StartNew();
            foreach (var (copy, folder) in copies.Zip(places))
            {
                var environment = copy.Environment.ToDictionary(
                    variable => variable.Key,
                    variable => (string?)variable.Value
                );
                environment.TryAdd(BmcPassword, null);
                children.Add(
                    ChildProcess.StartApplication(
                        [program, .. copy.Command.Skip(1)],
                        folder,
                        environment,
                        copy.Cpus,
                        copy.Node
                    )
                );
                children[^1].SendAndCloseInput([]);
            }

            ChildProcess.WaitForAll(children, TimeSpan.FromSeconds(application.TimeoutSeconds), cancel);
            var seconds = clock.Elapsed.TotalSeconds;
            children.ForEach(child => child.Kill());

            // A shutdown reaches the children too, and their death is then no failure of their own.
            cancel.ThrowIfCancellationRequested();
            return (
                [
                    .. copies.Select(
                        (copy, position) =>
                            CopyOutcome.Of(application, copy, children[position].Finish(), places[position])
                    ),
                ],
                copies.Count == 0 ? null : seconds
            );
        }
        catch (NumaIoException failure)
        {
            return ([.. copies.Select(copy => CopyOutcome.NotRun(copy, failure.Message))], null);
        }
        finally
        {
            children.ForEach(child => child.Kill());
            children.ForEach(child => child.Dispose());
        }
    }
}
