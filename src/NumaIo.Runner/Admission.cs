using NumaIo.Analysis;
using NumaIo.Engines;
using NumaIo.Engines.Locating;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform;
using NumaIo.Platform.Facts;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Startup;
using NumaIo.Runner.Bios;
using NumaIo.Runner.Detaching;
using NumaIo.Runner.Measuring;
using NumaIo.Runner.Planning;
using NumaIo.Runner.Requests;
using NumaIo.Runner.Safety;
using NumaIo.Store;

namespace NumaIo.Runner;

/// <summary>A campaign that has passed every check, and holds the machine and its folder. A refusal leaves no trace.</summary>
public sealed class Admission : IDisposable
{
    private readonly IDisposable _machineLock;
    private readonly Boot _boot;
    private Boot? _recorded;

    private Admission(
        RunRequest request,
        IHost host,
        IDisposable machineLock,
        ResultsWriter results,
        Preparation preparation,
        Boot boot,
        IReadOnlyList<Boot> earlierBoots
    ) =>
        (Request, Host, _machineLock, Results, Preparation, _boot, EarlierBoots) = (
            request,
            host,
            machineLock,
            results,
            preparation,
            boot,
            earlierBoots
        );

    public RunRequest Request { get; }

    public Preparation Preparation { get; }

    internal IHost Host { get; }

    internal ResultsWriter Results { get; }

    internal IReadOnlyList<Boot> EarlierBoots { get; }

    internal BmcReading? Bmc { get; private init; }

    /// <summary>The folder's record, when it already holds all of this campaign.</summary>
    public static CampaignRecord? AlreadyComplete(RunRequest request)
    {
        var record = CompleteRecord(request);

        // A kill can fall between the end of a campaign and the removal of its task.
        if (record is not null && request.Reboot)
        {
            Unattended.StandDown(request.Folder, new(record.Steps));
        }

        return record;
    }

    /// <summary>As <see cref="AlreadyComplete"/>, but it only reads.</summary>
    public static CampaignRecord? CompleteRecord(RunRequest request)
    {
        if (
            request.Problems.Count > 0
            || !request.Folder.HasCampaign
            || request.Folder.Read() is not { State: CampaignState.Complete } record
        )
        {
            return null;
        }

        ThrowIfOtherCampaign(request, record);
        var retries = request is { RetryFailed: true, AfterRestart: false } && record.HasFailures;
        if (retries || Growth.Adds(record.Manifest, request.Campaign))
        {
            return null;
        }

        return !request.AfterRestart && LacksTraces(request, record) ? null : record;
    }

    /// <summary>Nobody sees what the start-up task prints, so its refusal goes into the folder, and it is not started again.</summary>
    public static void RecordRefusal(ResultsFolder folder, string message)
    {
        if (!folder.HasCampaign)
        {
            Restarter.Unregister(folder.Root);
            new CredentialFile(folder).Delete();
        }
        else if (!folder.IsRunning && folder.Read().Note?.StartsWith(message, StringComparison.Ordinal) != true)
        {
            using var results = folder.Lock();
            CampaignRun.EndInError(results, message);
        }
    }

    public static Admission Obtain(RunRequest request, IHost host, CancellationToken cancel = default)
    {
        var machineLock = MachineLock.Take($"running {request.Campaign.Name} into {request.Folder.Root}");
        ResultsWriter? results = null;
        try
        {
            results = request.Folder.HasCampaign ? request.Folder.Lock() : null;
            var history = results?.Read();
            (request, var preparation, var boot, var bmc) = Examine(request, host, history, cancel);
            if (results is null)
            {
                results = request.Folder.Lock();
                results.WriteManifest(
                    new Manifest
                    {
                        ToolVersion = Product.Version,
                        CreatedAt = DateTimeOffset.UtcNow,
                        Campaign = request.Campaign,
                        DriveOrder = [.. preparation.Plan.Targets.Select(target => target.Key)],
                    }
                );
            }
            else if (history!.Campaign.WithTracingOf(request.Campaign) is var traced && traced != history.Campaign)
            {
                results.WriteManifest(history.Manifest with { Campaign = traced });
            }

            if (history is not null && Growth.Adds(history.Manifest, request.Campaign))
            {
                // In this order, so that a kill cannot leave a folder that reads as complete without the new runs.
                results.Begin();
                results.WriteManifest(Growth.Apply(history.Manifest, request.Campaign));
            }

            return new Admission(request, host, machineLock, results, preparation, boot, history?.Boots ?? [])
            {
                Bmc = bmc,
            };
        }
        catch
        {
            results?.Dispose();
            machineLock.Dispose();
            throw;
        }
    }

    /// <summary>Refuses what <see cref="Obtain"/> would, in the same order, but takes no lock and writes nothing.</summary>
    public static Preparation Rehearse(RunRequest request, IHost host)
    {
        MachineLock.ThrowIfUnavailable();
        CampaignRecord? history = null;
        if (request.Folder.HasCampaign)
        {
            request.Folder.ThrowIfUnavailable();
            history = request.Folder.Read();
        }

        (request, var preparation, var boot, _) = Examine(request, host, history, CancellationToken.None);
        request.Folder.ThrowIfUnavailable();
        return preparation.WithWarnings(LateTrouble.Warnings(request, preparation, boot.Facts));
    }

    /// <summary>The folder as it will read once this process has let go of it.</summary>
    public CampaignRecord Read() => Results.Read();

    public void Log(string message) => Results.Log(message);

    public void Dispose()
    {
        Results.Dispose();
        _machineLock.Dispose();
    }

    /// <summary>Adds the machine as seen now, unless the last record already says the same.</summary>
    internal Boot RecordBoot()
    {
        // Free memory is part of a node on Windows, and is never the same twice.
        static string Essence(Boot boot) =>
            JsonFormat.Write(boot with { Number = 0, SeenAt = default, Machine = boot.Machine with { Nodes = [] } });
        return _recorded ??=
            EarlierBoots is [.., var last] && Essence(last) == Essence(_boot) ? last : Results.Add(_boot);
    }

    private static (RunRequest, Preparation, Boot, BmcReading?) Examine(
        RunRequest request,
        IHost host,
        CampaignRecord? history,
        CancellationToken cancel
    )
    {
        if (history is not null && request.Problems.Count == 0)
        {
            ThrowIfOtherCampaign(request, history);
            request = request with { Campaign = request.Campaign.WithTracingOf(history.Campaign) };
        }

        var bmc = request.Problems.Count == 0 ? BiosAdmission.Read(request, new(history?.Steps ?? []), cancel) : null;
        var (preparation, boot) = Check(request, host, history, bmc?.Bios);
        return (request, preparation, boot, bmc);
    }

    private static (Preparation, Boot) Check(RunRequest request, IHost host, CampaignRecord? history, BiosState? bios)
    {
        if (request.MachineFile is { } file && file.Machine.Host.Os != Hosts.Os)
        {
            throw new NumaIoException(
                "machine-mismatch",
                $"{file.Name} describes a {file.Machine.Host.Os} machine, so it is not this one. Use it with plan, or correct the output of: numaio topology --json"
            );
        }

        var preparation = Preparation.ToRun(request, host, history, bios);
        IEngine engine;
        try
        {
            engine = EngineLocator.Find(preparation.Engine.Kind, request.EnginePath);
        }
        catch (NumaIoException missing) when (preparation.Problems.Count > 0)
        {
            (preparation with { Problems = [.. preparation.Problems, missing.Message] }).ThrowIfProblems();
            throw;
        }

        preparation.ThrowIfProblems();
        if (request is { Reboot: true, AfterRestart: false } && !Restarter.HasHook)
        {
            TaskPaths.ThrowIfLostAtRestart(
                TaskPaths.Of(request, engine.Executable).Append(new CredentialFile(request.Folder).FullPath),
                host.DescribeFile
            );
        }

        if (bios is not null)
        {
            BiosAdmission.ThrowIfUnfit(request, bios, preparation.Situation.Machine, new(history?.Steps ?? []));
        }

        (engine, var identity) = EngineCheck.Identify(engine);
        preparation = preparation.With(engine);
        preparation.ThrowIfProblems();
        var boot = new Boot
        {
            SeenAt = DateTimeOffset.UtcNow,
            Machine = preparation.Situation.Machine,
            MachineFile = request.MachineFile?.Name,
            NumaProfile = preparation.Plan.NumaProfile,
            Engine = identity,
            Facts = HostFactsReader.Read(host, request.Campaign.DurationSeconds),
            Warnings = preparation.Plan.Warnings,
            PlannedRuns = Schedule
                .Remaining(preparation.Situation with { Earlier = [] })
                .OfType<MeasureWork>()
                .Count(run => run.Purpose == RunPurpose.Campaign),
        };
        BiosAdmission.ThrowIfRestartPending(request, boot.Facts, new(history?.Steps ?? []));
        if (history is not null)
        {
            ThrowIfChanged(
                request,
                SetupChanges.Since(
                    history,
                    boot,
                    preparation.Situation.WorkNow().Count > 0 || request.InvestigationSeconds is not null,
                    setsSmt: request.Reboot && request.Campaign.Smt is not null
                )
            );
            ThrowIfChanged(request, FileMoves.Since(history, boot, preparation.Plan.Targets));
        }

        return (preparation, boot);
    }

    private static bool LacksTraces(RunRequest request, CampaignRecord record)
    {
        var tries = record.RunsFor(RunPurpose.Trace).Where(run => !request.RetryRecording || run.TraceFailure is null);
        var traced = tries.ToLookup(run => run.Point.Id, run => run.Counts);
        var lacking = record.Runs.Where(run => run.Counts && !traced[run.Point.Id].Contains(true));
        var givenUp = tries.LastOrDefault()?.TraceFailure is not null;
        return (request.Campaign.Trace || record.Campaign.Trace)
            && lacking.Any(run => request.RetryFailed || !(givenUp || traced.Contains(run.Point.Id)));
    }

    private static void ThrowIfOtherCampaign(RunRequest request, CampaignRecord record)
    {
        if (record.Manifest.Imported)
        {
            throw new NumaIoException(
                "resume-refused",
                $"{request.Folder.Root} holds imported runs, so nothing can be measured into it. Start a new folder with --out."
            );
        }

        if (record.ManifestDamage is { } damage)
        {
            throw new NumaIoException(
                "resume-refused",
                $"Cannot go on in {request.Folder.Root}, because {damage.Path} cannot be trusted: {damage.Reason}. Restore it from a copy, or start a new folder with --out."
            );
        }

        ThrowIfChanged(
            request,
            CampaignChanges.Between(Growth.Of(record.Manifest, request.Campaign), request.Campaign)
        );
    }

    private static void ThrowIfChanged(RunRequest request, IReadOnlyList<string> changes)
    {
        if (changes.Count > 0)
        {
            throw new NumaIoException(
                "resume-refused",
                $"Cannot go on in {request.Folder.Root}, because new runs would not match those that it holds:{string.Concat(changes.Select(change => "\n  - " + change))}\n"
                    + "Undo the change, or start a new folder with --out."
            );
        }
    }
}
