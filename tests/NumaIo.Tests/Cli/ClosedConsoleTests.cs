using System.Runtime.InteropServices;
using NumaIo.Cli.Commands;

namespace NumaIo.Tests.Cli;

public class ClosedConsoleTests
{
    /// <summary>Windows ends the process when the handler returns.</summary>
    [Theory]
    [InlineData(PosixSignal.SIGHUP)]
    [InlineData(PosixSignal.SIGTERM)]
    public void The_handler_holds_the_process_until_the_work_has_stopped(PosixSignal signal)
    {
        var interruption = new Interruption();
        var handler = new Thread(() => interruption.Handle(new(signal)));

        handler.Start();
        Assert.True(interruption.Token.WaitHandle.WaitOne(TimeSpan.FromSeconds(30)));
        Assert.False(handler.Join(TimeSpan.FromMilliseconds(50)));

        interruption.Dispose();
        Assert.True(handler.Join(TimeSpan.FromSeconds(30)));
    }

    [SkippableFact]
    public void Closing_the_terminal_stops_a_campaign_as_Ctrl_C_does()
    {
        Skip.If(
            !OperatingSystem.IsLinux() || Programs.Find("script") is null,
            "Needs script, of util-linux, for a terminal."
        );
        using var lab = new StandInLab();
        lab.Folder.Write("c.json", StandInLab.TwoFiles);
        lab.Folder.Write("run.sh", """trap : HUP; "$NUMAIO" run c.json --out out; echo $? >code; mv code ended""");
        Dictionary<string, string?> environment = new(lab.Environment)
        {
            ["NUMAIO"] = Programs.NumaIo,
            ["SHELL"] = "/bin/sh",
            ["STANDIN_FAULT"] = "hang",
            ["STANDIN_FAULT_AFTER"] = "1",
        };

        // The suite may itself run under nohup.
        using var terminal = Programs.Start(
            "env",
            ["--default-signal=HUP", "script", "-qc", "sh run.sh; :", "/dev/null"],
            environment,
            lab.Folder.Root
        );
        Programs.WaitUntil(() => lab.Launches.Count > 1, "the second run has started");
        terminal.Kill();

        Programs.WaitUntil(() => File.Exists(lab.Folder.At("ended")), "numaio has ended");
        Assert.Equal("130\n", File.ReadAllText(lab.Folder.At("ended")));
        Assert.Empty(Directory.GetFiles(lab.Out, "numaio-*"));
        lab.WaitUntilNoEngineIsLeft();
    }
}
