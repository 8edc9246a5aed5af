using System.Runtime.Versioning;
using System.Security.AccessControl;
using System.Security.Cryptography;
using System.Security.Principal;

namespace NumaIo.Platform;

/// <summary>A file that is closed to other users. On Windows, DPAPI also makes it useless on another machine.</summary>
public static class SecretFile
{
    // The task runs as SYSTEM, which has no key of the user's.
    [SupportedOSPlatform("windows")]
    private const DataProtectionScope Scope = DataProtectionScope.LocalMachine;

    /// <summary>Always a new file: one that is already there may be open to others.</summary>
    public static void Create(string path, byte[] secret)
    {
        const UnixFileMode OwnerOnly = UnixFileMode.UserRead | UnixFileMode.UserWrite;
        File.Delete(path);
        using var file = OperatingSystem.IsWindows()
            ? CreateWithAcl(path)
            : new FileStream(
                path,
                new FileStreamOptions
                {
                    Mode = FileMode.CreateNew,
                    Access = FileAccess.Write,
                    UnixCreateMode = OwnerOnly,
                }
            );
        file.Write(OperatingSystem.IsWindows() ? ProtectedData.Protect(secret, null, Scope) : secret);
        file.Flush(flushToDisk: true);
    }

    public static byte[] Read(string path)
    {
        var bytes = File.ReadAllBytes(path);
        return OperatingSystem.IsWindows() ? ProtectedData.Unprotect(bytes, null, Scope) : bytes;
    }

    [SupportedOSPlatform("windows")]
    private static FileStream CreateWithAcl(string path)
    {
        // Someone who is no administrator can only detach, and that process is their own.
        using var user = WindowsIdentity.GetCurrent();
        SecurityIdentifier[] readers =
        [
            new(WellKnownSidType.LocalSystemSid, null),
            new(WellKnownSidType.BuiltinAdministratorsSid, null),
        ];
        var security = new FileSecurity();
        security.SetAccessRuleProtection(isProtected: true, preserveInheritance: false);
        foreach (var reader in Environment.IsPrivilegedProcess ? readers : readers.Append(user.User!))
        {
            security.AddAccessRule(new(reader, FileSystemRights.FullControl, AccessControlType.Allow));
        }

        return new FileInfo(path).Create(
            FileMode.CreateNew,
            FileSystemRights.Write,
            FileShare.None,
            bufferSize: 4096,
            FileOptions.None,
            security
        );
    }
}
