using NumaIo.Model.Text;
using NumaIo.Tests.Snapshots;

namespace NumaIo.Tests.Cli;

public class ShellTextTests
{
    [SkippableFact]
    public void A_command_pasted_into_sh_gets_the_same_arguments()
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "It needs sh.");
        string[] arguments =
        [
            "it's.dat",
            "a b",
            "",
            "$HOME",
            "`x`",
            "*",
            "~",
            "#1",
            "a\\:b",
            "\"q\"",
            "--cpus_allowed=0,1",
            "a;b",
            "\u2019",
        ];

        var printed = Programs.Run("/bin/sh", ["-c", Shell.Sh.Command(["printf", "%s\\n", .. arguments])]);

        Assert.Equal(arguments, printed.Expect(0).Stdout.Split('\n')[..^1]);
    }

    [Theory]
    [InlineData("fio", "it'\\''s.dat'")]
    [InlineData("diskspd", "it''s.dat'")]
    public void A_plan_is_quoted_for_the_system_that_runs_it(string engine, string quoted)
    {
        using var temp = new TempFolder();
        var campaign = temp.Write(
            "c.json",
            """{ "targets": { "files": ["it's.dat"], "size": "1GiB" }, "workloads": {} }"""
        );
        var machine = Model.BuiltInProfiles.Names(Model.BuiltInProfiles.Machines)[0];

        Assert.Contains(
            quoted,
            CommandLine.Run(["plan", campaign, "--machine", machine, "--engine", engine]).Expect(0).Stdout
        );
    }
}
