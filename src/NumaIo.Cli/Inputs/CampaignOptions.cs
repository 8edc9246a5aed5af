using System.CommandLine;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Requests;
using NumaIo.Store;

namespace NumaIo.Cli.Inputs;

/// <summary>The argument and options that <c>plan</c> and <c>run</c> share.</summary>
internal static class CampaignOptions
{
    public static Option<string> Machine { get; } =
        Text(
            "--machine",
            "FILE",
            "A machine file, hwloc XML export, doctor bundle or built-in machine, in place of discovery"
        );

    public static Option<string> EnginePath { get; } =
        Text(
            "--engine-path",
            "FILE",
            "The DiskSpd or fio executable [default: NUMAIO_DISKSPD or NUMAIO_FIO, beside numaio, then PATH]"
        );

    private static Option<string> Scratch { get; } =
        Text(
            "--scratch",
            "DIR",
            "Where scratch files and applications' working folders go [default for scratch files: the results folder]"
        );

    private static Option<string[]> NumaProfile { get; } =
        List(
            "--numa-profile",
            "NAME",
            "The NUMA profile that the machine is in, where its topology cannot tell; a list or a file is swept"
        );

    private static Option<string[]> DriveCounts { get; } =
        List("--drive-counts", "1,2,4", "The numbers of drives to run together; run adds them to a folder's own");

    private static Option<string[]> Drives { get; } =
        List("--drives", "SERIAL,...", "The drives to use, in place of the campaign's targets");

    private static Option<string> DriveModel { get; } =
        Text(
            "--model",
            "TEXT",
            "Use the free NVMe drives whose model contains this, in place of the campaign's targets"
        );

    public static Option<string[]> Threads { get; } =
        List("--threads", "1,2,4", "The threads per drive to try, for every workload");

    public static Option<string[]> QueueDepth { get; } =
        List("--queue-depth", "1,8,32", "The depths per thread to try, for every workload");

    private static Option<string[]> NumaProfiles { get; } =
        List("--numa-profiles", "NAME|FILE,...", "The NUMA profiles to sweep: built-in names, or files of your own");

    private static Option<string> Warmup { get; } =
        Text("--warmup", "TIME", "Load before each measurement, such as 30s");

    private static Option<string> Duration { get; } =
        Text("--duration", "TIME", "Measured time of each run, such as 4m");

    private static Option<string> Repeats { get; } =
        Text("--repeats", "N", "Runs of each point; run adds those that a folder lacks");

    private static Option<string> Engine { get; } =
        Text(
            "--engine",
            "diskspd|fio",
            "The engine; the other system's is for plan only [default: DiskSpd on Windows, fio on Linux]"
        );

    private static Option<string[]> Spec { get; } =
        List("--spec", "FILE,...", "Judge the drives by these drive specs: files or built-in names");

    private static Option<bool> NoPrecondition { get; } =
        new("--no-precondition")
        {
            Description = "Measure the drives as they are found; only reads can then be judged",
        };

    private static Option<string[]> DestroyDataOn { get; } =
        List("--destroy-data-on", "SERIAL,...", "Allow writes to these drives, which destroys all that they hold");

    private static Option<bool> Purge { get; } =
        new("--purge") { Description = "Trim each whole drive before preconditioning; not a format or a sanitize" };

    private static Option<bool> AllowCommands { get; } =
        new("--allow-commands") { Description = "Allow the campaign's applications to be started" };

    private static Option<bool> Trace { get; } =
        new("--trace")
        {
            Description = "Add a short traced run of each point, for kernel time by module; also to a finished folder",
        };

    private static Option<bool> KeepTrace { get; } =
        new("--keep-trace") { Description = "As --trace, and keep each raw trace, which holds user and file names" };

    public static Argument<string?> Campaign(string more = "") =>
        new("CAMPAIGN")
        {
            Description =
                $"A campaign file, or one of {string.Join(", ", BuiltInProfiles.Names(BuiltInProfiles.Campaigns))}{more}",
        };

    public static Option<string> Text(string name, string value, string description) =>
        new(name) { HelpName = value, Description = description };

    /// <summary>A list with commas, or the option repeated.</summary>
    public static Option<string[]> List(string name, string value, string description) =>
        new(name) { HelpName = value, Description = description };

    public static string? Joined(this ParseResult line, Option<string[]> list) =>
        line.GetValue(list) is { Length: > 0 } words ? string.Join(',', words) : null;

    public static void AddTo(Command command)
    {
        foreach (
            var option in new Option[]
            {
                Drives,
                DriveModel,
                DriveCounts,
                Threads,
                QueueDepth,
                Warmup,
                Duration,
                Repeats,
                NumaProfiles,
                NumaProfile,
                Engine,
                EnginePath,
                Scratch,
                Machine,
                Spec,
                NoPrecondition,
                DestroyDataOn,
                Purge,
                AllowCommands,
                Trace,
                KeepTrace,
            }
        )
        {
            command.Add(option);
        }
    }

    /// <summary>A search judges no drive, starts no application and records no trace.</summary>
    public static void AddForSearchTo(Command command)
    {
        AddTo(command);
        Array.ForEach<Option>([Spec, NoPrecondition, Purge, AllowCommands, Trace, KeepTrace], option =>
            command.Options.Remove(option)
        );
    }

    /// <param name="campaignName">Null for the campaign that the folder holds.</param>
    /// <param name="forOtherMachine">True when paths in the campaign need not be this machine's.</param>
    /// <param name="whenNew">The campaign for a new folder, when none is named.</param>
    public static RunRequest Request(
        ParseResult line,
        string? campaignName,
        ResultsFolder folder,
        bool forOtherMachine = false,
        Campaign? whenNew = null
    )
    {
        var problems = new List<string>();
        var file = campaignName is null ? null : InputFiles.Find(campaignName, BuiltInProfiles.Campaigns, "campaign");
        Campaign Unnamed() => whenNew is null || folder.HasCampaign ? folder.Read().Campaign : whenNew;
        var campaign = file is null ? Unnamed() : ReadCampaign(file, forOtherMachine, problems);
        campaign = line.GetValue(NoPrecondition) ? campaign with { Precondition = null } : campaign;
        var (swept, current) = NumaProfileChoice(line);
        var overrides = new CampaignOverrides
        {
            DriveCounts = line.Joined(DriveCounts),
            Drives = line.Joined(Drives),
            DriveModel = line.GetValue(DriveModel),
            Threads = line.Joined(Threads),
            QueueDepth = line.Joined(QueueDepth),
            NumaProfiles = swept,
            Warmup = line.GetValue(Warmup),
            Duration = line.GetValue(Duration),
            Repeats = line.GetValue(Repeats),
            Engine = line.GetValue(Engine),
            Purge = line.GetValue(Purge),
        };
        var profileFolder =
            overrides.NumaProfiles is null && file is not null ? file.Folder : Environment.CurrentDirectory;
        campaign = ProfileFiles.Resolve(overrides.Apply(campaign, problems), profileFolder, problems);
        var keepTrace = line.GetValue(KeepTrace);
        campaign = campaign.WithTracingOf(
            campaign with
            {
                Trace = keepTrace || line.GetValue(Trace),
                KeepTrace = keepTrace,
            }
        );
        var request = new RunRequest
        {
            Campaign = SpecFiles.Override(campaign, line.Joined(Spec), problems),
            Problems = problems,
            Folder = folder,
            MachineFile = line.GetValue(Machine) is { } machine ? InputFiles.Machine(machine) : null,
            EnginePath = line.GetValue(EnginePath),
            ScratchFolder = line.GetValue(Scratch),
            NumaProfile = current,
            DestroyDataOn = line.Joined(DestroyDataOn)
                ?.Split(',', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries)
                ?? [],
            AllowCommands = line.GetValue(AllowCommands),
            KeptOptions = ToResume(line),
        };
        return Qualification.Complete(request, overrides);
    }

    /// <summary>With the repeats and drive counts that the folder already has. Too low a <c>--repeats</c> stays, to be refused.</summary>
    public static RunRequest Grown(ParseResult line, RunRequest request, Action<string> warn)
    {
        if (request.Folder.ReadManifest() is not { Imported: false } manifest)
        {
            return request;
        }

        var (asked, grown) = (request.Campaign, Growth.Of(manifest, request.Campaign));
        var repeats = line.GetValue(Repeats) is null ? grown.Repeats : asked.Repeats;
        if (repeats == grown.Repeats && Growth.Kept(manifest, asked) is { } kept)
        {
            warn(kept);
        }

        return request with
        {
            Campaign = asked with { Repeats = repeats, DriveCounts = grown.DriveCounts },
        };
    }

    // A machine is in one profile, which has a name. So a list or a file can only mean the option's plural.
    private static (string? Swept, string? Current) NumaProfileChoice(ParseResult line)
    {
        var (swept, current) = (line.Joined(NumaProfiles), line.Joined(NumaProfile));
        var meansSweep =
            current is not null && (current.Contains(',') || File.Exists(current) && ProfileFiles.IsPath(current));
        return swept is null && meansSweep ? (current, null) : (swept, current);
    }

    // Full paths, since the later command may start in another folder.
    private static string[] ToResume(ParseResult line) =>
        [
            .. line.GetValue(Machine) is { } machine
                ? [Machine.Name, File.Exists(machine) ? Path.GetFullPath(machine) : machine]
                : Array.Empty<string>(),
            .. line.GetValue(Scratch) is { } scratch
                ? [Scratch.Name, PathOptions.Folder(scratch).Root]
                : Array.Empty<string>(),
            .. line.Joined(DestroyDataOn) is { } serials ? [DestroyDataOn.Name, serials] : Array.Empty<string>(),
            .. line.GetValue(AllowCommands) ? [AllowCommands.Name] : Array.Empty<string>(),
        ];

    private static Campaign ReadCampaign(InputFile file, bool forOtherMachine, List<string> problems)
    {
        var campaign = SpecFiles.Resolve(CampaignReader.Read(file.Bytes, file.Name, problems), file.Folder, problems);
        return forOtherMachine
            ? campaign
            : ApplicationPaths.Resolve(campaign, file.Folder) with
            {
                Targets = campaign.Targets with
                {
                    Files = [.. campaign.Targets.Files.Select(path => Path.GetFullPath(path, file.Folder))],
                },
            };
    }
}
