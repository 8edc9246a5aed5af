using System.Text;
using NumaIo.Platform.Processes;

namespace NumaIo.Tests.Measuring;

public class ChildProcessTests
{
    private static readonly TimeSpan Ample = TimeSpan.FromMinutes(1);

    [SkippableFact]
    public void A_program_gets_its_arguments_folder_and_environment_untouched()
    {
        Skip.If(OperatingSystem.IsWindows(), "Uses sh.");
        using var folder = new TempFolder();
        folder.Write("here", "found");
        var (launch, output) = ChildProcess.Run(
            ["sh", "-c", "echo \"$1 $WORD $(cat here)\"; echo oops >&2; exit 7", "sh", "$HOME 'a'"], Ample, default, folder.Root, new Dictionary<string, string?> { ["WORD"] = "set" });
        Assert.Equal((7, "oops", "$HOME 'a' set found\n"), (launch.ExitCode, launch.Stderr, Encoding.UTF8.GetString(output.Stdout)));
    }

    [SkippableFact]
    public void Only_an_engine_starts_with_SIGCHLD_blocked()
    {
        static string Blocked(ChildProcess child)
        {
            using (child)
            {
                ChildProcess.WaitForAll([child], Ample, default);
                return Encoding.UTF8.GetString(child.Finish().Output.Stdout);
            }
        }

        Skip.IfNot(OperatingSystem.IsLinux(), "Reads /proc.");
        string[] command = ["grep", "SigBlk", "/proc/self/status"];
        Assert.EndsWith("010000\n", Blocked(ChildProcess.StartEngine(command, null)));
        Assert.EndsWith("000000\n", Blocked(ChildProcess.Start(command)));
    }

    [SkippableTheory]
    [InlineData("exit", 0)]
    [InlineData("wait", null)]
    public void A_grandchild_ends_with_its_parent(string ending, int? exitCode)
    {
        Skip.If(OperatingSystem.IsWindows(), "Uses sh.");
        var (launch, output) = ChildProcess.Run(["sh", "-c", $"sleep 600 & echo $!; {ending}"], exitCode is null ? TimeSpan.FromSeconds(2) : Ample, default);
        Assert.Equal(exitCode, launch.ExitCode);
        var grandchild = Encoding.UTF8.GetString(output.Stdout).Trim();
        Assert.NotEmpty(grandchild);
        Programs.WaitUntil(() => Programs.Run("cat", [$"/proc/{grandchild}/cmdline"]).Stdout.Length == 0, "the grandchild has ended", timeoutSeconds: 10);
    }
}
