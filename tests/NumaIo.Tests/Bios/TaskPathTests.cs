using System.Runtime.Versioning;
using NumaIo.Model.Campaigns;
using NumaIo.Platform.Startup;
using NumaIo.Runner.Applications;
using NumaIo.Runner.Detaching;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Safety;

namespace NumaIo.Tests.Bios;

/// <summary>What a task runs as SYSTEM or root.</summary>
public class TaskPathTests
{
    private const UnixFileMode Owner = UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.UserExecute;

    [Theory]
    [InlineData("S-1-5-11", 0x1301BF, true)] // Authenticated Users: Modify
    [InlineData("S-1-5-32-545", 0x2, true)] // Users: create files, as in a new folder under C:\
    [InlineData("S-1-5-21-1-2-3-513", 0x10000000, true)] // Domain Users: GENERIC_ALL
    [InlineData("S-1-5-32-545", 0x1200A9, false)] // Users: read and execute, as in Program Files
    [InlineData("S-1-5-32-544", 0x1F01FF, false)] // Administrators: full control
    public void An_entry_of_an_ACL_is_judged_by_its_group_and_rights(string sid, int rights, bool open) =>
        Assert.Equal(open, PathAccess.LetsOrdinaryUsersChange(sid, rights));

    [SkippableFact]
    [SupportedOSPlatform("linux")]
    public void An_application_s_program_and_inputs_are_named_when_anyone_can_change_them()
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "Sets Unix permissions.");
        using var folder = new TempFolder();
        var shared = Directory.CreateDirectory(folder.At("shared"));
        var (program, input, engine) = (
            folder.Write("shared/solver", ""),
            folder.Write("input", ""),
            folder.Write("fio", "")
        );
        var application = new Application
        {
            Name = "solver",
            Command = [program],
            Inputs = [input],
            Score = null!,
        };
        var request = GuardedHost.Request(Plans.Campaign() with { Applications = [application] });
        Array.ForEach([folder.Root, shared.FullName, program, input, engine], path =>
            File.SetUnixFileMode(path, Owner)
        );
        Assert.DoesNotContain(folder.Root, TaskPaths.OpenToAll(request, engine) ?? "");

        Array.ForEach([shared.FullName, input], path => File.SetUnixFileMode(path, Owner | UnixFileMode.OtherWrite));

        var named = TaskPaths
            .OpenToAll(request, engine)!
            .Split('\n')
            .Where(line => line.Contains(folder.Root, StringComparison.Ordinal));
        Assert.Equal([$"  - {program}", $"  - {input}"], named);
    }

    [SkippableFact]
    [SupportedOSPlatform("linux")]
    public void An_application_s_working_folder_is_closed_to_other_users()
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "Reads Unix permissions.");
        using var folder = new TempFolder();
        using var working = new WorkingFolders(folder.Root);

        Assert.Equal(Owner, File.GetUnixFileMode(working.Add([])));
    }
}
