using NumaIo.Model.Text;

namespace NumaIo.Model.Campaigns;

public static class EngineShells
{
    /// <summary>DiskSpd runs only on Windows, and NumaIo runs fio only on Linux.</summary>
    public static Shell Shell(this EngineKind engine) =>
        engine == EngineKind.Diskspd ? Text.Shell.PowerShell : Text.Shell.Sh;
}
