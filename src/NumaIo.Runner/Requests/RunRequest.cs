using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Platform.Redfish;
using NumaIo.Store;

namespace NumaIo.Runner.Requests;

/// <summary>What the user asked <c>plan</c> or <c>run</c> for.</summary>
public sealed record RunRequest
{
    public required Campaign Campaign { get; init; }

    /// <summary>What was already found wrong while reading the campaign, so that it is listed with the rest.</summary>
    public IReadOnlyList<string> Problems { get; init; } = [];

    public required ResultsFolder Folder { get; init; }

    /// <summary>A machine file that stands in for discovery.</summary>
    public NamedMachine? MachineFile { get; init; }

    public string? EnginePath { get; init; }

    public string? ScratchFolder { get; init; }

    /// <summary>The NUMA profile that the user says the machine is in.</summary>
    public string? NumaProfile { get; init; }

    public IReadOnlyList<NumaProfile> KnownProfiles => NumaProfiles.With(Campaign.OwnNumaProfiles);

    /// <summary>Without <see cref="Reboot"/> it is only read.</summary>
    public BmcAccess? Bmc { get; init; }

    /// <summary>Whether the BIOS may be changed and the machine restarted. Only the command line can allow it.</summary>
    public bool Reboot { get; init; }

    /// <summary>Whether the start-up task, and not a person, started this command.</summary>
    public bool AfterRestart { get; init; }

    /// <summary>The options that a later command needs too, and that are not kept in the folder.</summary>
    public IReadOnlyList<string> KeptOptions { get; init; } = [];

    public bool RetryFailed { get; init; }

    /// <summary>Each command tries a failed recording once more, but no machine is restarted for that unasked.</summary>
    public bool RetryRecording => RetryFailed || !(Reboot || AfterRestart);

    /// <summary>The budget for experiments after the campaign. Null asks for none.</summary>
    public int? InvestigationSeconds { get; init; }

    /// <summary>The serials of the drives that may be written. Only the command line can give them.</summary>
    public IReadOnlyList<string> DestroyDataOn { get; init; } = [];

    /// <summary>Whether the campaign's applications may be started. Only the command line can allow it.</summary>
    public bool AllowCommands { get; init; }
}

public sealed record NamedMachine(string Name, Machine Machine);
