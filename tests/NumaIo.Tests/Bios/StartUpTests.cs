using System.Runtime.Versioning;
using System.Security.AccessControl;
using System.Security.Principal;
using System.Text;
using System.Xml.Linq;
using NumaIo.Model;
using NumaIo.Platform.Processes;
using NumaIo.Platform.Redfish;
using NumaIo.Platform.Startup;
using NumaIo.Runner.Bios;
using NumaIo.Store;

namespace NumaIo.Tests.Bios;

/// <summary>What carries a campaign over a restart. The task and the unit are only ever text here.</summary>
public class StartUpTests
{
    private static readonly SelfCommand Command = new("/bin/true", ["run", "--out", "/data/50% \"of\" $HOME\\"], "/data/50%");
    private static readonly BmcAccess Login = new(new("https://bmc.test"), "root", "hunter2", thumbprint: null);

    [Fact]
    public void The_task_runs_at_boot_as_system_at_normal_priority_with_no_time_limit()
    {
        var task = XElement.Parse(ScheduledTask.Definition(Command, "test", atStartUp: true));
        string Value(string name) => task.Descendants().Single(element => element.Name.LocalName == name).Value;
        Assert.Equal(("true", "S-1-5-18", "4", "PT0S"), (Value("Enabled"), Value("UserId"), Value("Priority"), Value("ExecutionTimeLimit")));
    }

    [Fact]
    public void The_unit_escapes_what_systemd_would_expand() => Assert.Contains(
        """
        ExecStart="/bin/true" "run" "--out" "/data/50%% \"of\" $$HOME\\"
        """,
        SystemdUnit.Definition(Command, "test").Split('\n'));

    [SkippableFact]
    public void Systemd_finds_no_fault_in_the_unit()
    {
        var analyze = Programs.Find("systemd-analyze");
        Skip.If(analyze is null, "systemd-analyze is not installed.");
        using var folder = new TempFolder();
        var verified = Programs.Run(analyze, ["verify", folder.Write("numaio-test.service", SystemdUnit.Definition(Command, "test"))]).Expect(0);
        Assert.DoesNotContain("numaio-test", verified.Stderr, StringComparison.Ordinal);
    }

    [Fact]
    public void The_stored_credential_is_closed_to_other_users()
    {
        using var folder = new TempFolder();
        var file = new CredentialFile(new ResultsFolder(folder.At("out")), folder.At("state"));
        file.Save(Login);
        Assert.Equal(Login.Password, file.Load()!.Password);
        if (OperatingSystem.IsWindows())
        {
            AssertClosedOnWindows(file.FullPath);
        }
        else
        {
            Assert.Equal(UnixFileMode.UserRead | UnixFileMode.UserWrite, File.GetUnixFileMode(file.FullPath));
        }

        file.Delete();
        Assert.Null(file.Load());
    }

    [Fact]
    public void The_credential_is_never_stored_among_the_results()
    {
        using var folder = new TempFolder();
        Assert.Throws<NumaIoException>(() => new CredentialFile(new ResultsFolder(folder.Root), folder.At("state")).Save(Login));
    }

    [SupportedOSPlatform("windows")]
    private static void AssertClosedOnWindows(string path)
    {
        using var me = WindowsIdentity.GetCurrent();
        var readers = new FileInfo(path).GetAccessControl().GetAccessRules(true, true, typeof(SecurityIdentifier)).Cast<FileSystemAccessRule>().Select(rule => rule.IdentityReference.Value);
        Assert.Empty(readers.Except(["S-1-5-18", "S-1-5-32-544", me.User!.Value]));
        Assert.DoesNotContain(Login.Password, Encoding.Latin1.GetString(File.ReadAllBytes(path)), StringComparison.Ordinal);
    }
}
