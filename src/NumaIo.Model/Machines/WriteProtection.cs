using NumaIo.Model.Text;

namespace NumaIo.Model.Machines;

/// <summary>A disk that the system keeps offline or read-only.</summary>
/// <param name="State">Such as <c>offline and read-only</c>.</param>
/// <param name="Command">Undoes it, for an administrator or root.</param>
public sealed record WriteProtection(string State, string Command)
{
    /// <summary>Null when the disk is not known to be either.</summary>
    public static WriteProtection? Of(Drive disk)
    {
        List<(string State, string Setting)> flags = [];
        if (disk.Offline == true)
        {
            flags.Add(("offline", "IsOffline"));
        }

        if (disk.ReadOnly == true)
        {
            flags.Add(("read-only", "IsReadOnly"));
        }

        if (flags.Count == 0)
        {
            return null;
        }

        var state = string.Join(" and ", flags.Select(flag => flag.State));
        if (disk.Path is not ['#', .. var digits] || !int.TryParse(digits, out var number))
        {
            return new(state, PowerShellText.Command(["blockdev", "--setrw", disk.Path]));
        }

        // Set-Disk does not take both settings at once.
        return new(state, string.Join("; ", flags.Select(flag => $"Set-Disk -Number {number} -{flag.Setting} $false")));
    }
}
