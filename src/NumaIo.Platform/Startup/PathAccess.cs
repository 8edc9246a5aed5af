using System.Runtime.Versioning;
using System.Security.AccessControl;
using System.Security.Principal;

namespace NumaIo.Platform.Startup;

/// <summary>Keeps ordinary users from changing what runs as SYSTEM or root.</summary>
public static class PathAccess
{
    // Write or add a file, append or add a folder, delete a child, delete, change the permissions or the owner, and the generic forms.
    private const int ChangeRights = 0x2 | 0x4 | 0x40 | 0x10000 | 0x40000 | 0x80000 | 0x10000000 | 0x40000000;

    // Everyone, Interactive, Authenticated Users and Users.
    private static readonly string[] OrdinaryUsers = ["S-1-1-0", "S-1-5-4", "S-1-5-11", "S-1-5-32-545"];

    /// <summary>Whether a detached campaign runs as SYSTEM and not as the user.</summary>
    public static bool DetachesAsSystem => OperatingSystem.IsWindows() && Environment.IsPrivilegedProcess;

    /// <summary>A file's folder counts too, since a library that is put beside a program is loaded into it.</summary>
    public static bool IsOpenToAll(string path) =>
        File.Exists(path)
            ? IsOpen(new FileInfo(path)) || IsOpen(new FileInfo(path).Directory!)
            : Directory.Exists(path) && IsOpen(new DirectoryInfo(path));

    /// <summary>A new folder that is closed to other users, whatever its parent allows.</summary>
    public static DirectoryInfo CreatePrivateFolder(string parent, string prefix)
    {
        var path = Path.Combine(parent, $"{prefix}{Guid.NewGuid():N}");
        if (!OperatingSystem.IsWindows())
        {
            return Directory.CreateDirectory(
                path,
                UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.UserExecute
            );
        }

        // Full control for SYSTEM, the administrators and this user, and nothing inherited.
        using var user = WindowsIdentity.GetCurrent();
        var security = new DirectorySecurity();
        security.SetSecurityDescriptorSddlForm(
            $"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;FA;;;{user.User})",
            AccessControlSections.Access
        );
        return security.CreateDirectory(path);
    }

    internal static bool LetsOrdinaryUsersChange(string sid, int rights) =>
        (rights & ChangeRights) != 0 && (OrdinaryUsers.Contains(sid) || IsDomainUsers(sid));

    private static bool IsDomainUsers(string sid) =>
        sid.StartsWith("S-1-5-21-", StringComparison.Ordinal) && sid.EndsWith("-513", StringComparison.Ordinal);

    private static bool IsOpen(FileSystemInfo entry) =>
        OperatingSystem.IsWindows() ? HasOpenAcl(entry) : entry.UnixFileMode.HasFlag(UnixFileMode.OtherWrite);

    [SupportedOSPlatform("windows")]
    private static bool HasOpenAcl(FileSystemInfo entry)
    {
        try
        {
            FileSystemSecurity security =
                entry is DirectoryInfo
                    ? new DirectorySecurity(entry.FullName, AccessControlSections.Access)
                    : new FileSecurity(entry.FullName, AccessControlSections.Access);
            return security
                .GetAccessRules(includeExplicit: true, includeInherited: true, typeof(SecurityIdentifier))
                .Cast<FileSystemAccessRule>()
                .Where(rule =>
                    rule.AccessControlType == AccessControlType.Allow
                    && !rule.PropagationFlags.HasFlag(PropagationFlags.InheritOnly)
                )
                .Any(rule => LetsOrdinaryUsersChange(rule.IdentityReference.Value, (int)rule.FileSystemRights));
        }
        catch (Exception failure)
            when (failure is UnauthorizedAccessException or NotSupportedException or InvalidOperationException)
        {
            // A file system without permissions, such as FAT, protects nothing. A refusal to show them is protection.
            return failure is not UnauthorizedAccessException;
        }
    }
}
