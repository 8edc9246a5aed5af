namespace NumaIo.Tests.Faults;

public class FileSizeLimitTests
{
    [SkippableTheory]
    [InlineData("import \"$1\" --out out", "folder-unwritable")]
    [InlineData("run campaign.json --out out", "scratch-failed")]
    [InlineData("doctor --bundle bundle.zip", "file-unwritable")]
    [InlineData("plan drive-scaling --machine \"$2\" >plan.json", null)]
    public void A_write_beyond_the_limit_is_an_error_that_names_the_limit(string command, string? id)
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "Windows has no limit on a process's files.");
        using var lab = new StandInLab();
        lab.Folder.Write("campaign.json", StandInLab.TwoFiles);

        // The runtime maps its code through a file, unless it is told not to.
        lab.Environment["DOTNET_EnableWriteXorExecute"] = "0";
        var blocks = id == "scratch-failed" ? 1000 : 1;
        var reports = Repository.Fixture("failing", "nps-profile-table", "nps1");
        var machine = Model.BuiltInProfiles.Names(Model.BuiltInProfiles.Machines)[0];

        var run = Programs.Run(
            "/bin/sh",
            ["-c", $"ulimit -f {blocks}; exec \"$0\" {command} --json", Programs.NumaIo, reports, machine],
            lab.Environment,
            lab.Folder.Root
        );

        Assert.Contains("Raise that with ulimit -f", run.Stderr);
        Assert.DoesNotContain("Exception", run.Stderr);
        Assert.InRange(run.ExitCode, 1, 9);
        Assert.Equal(id, id is null ? null : (string)run.Json["error"]!["id"]!);
    }
}
