using NumaIo.Platform.Processes;

namespace NumaIo.Tests.Windows;

/// <summary>A detached NumaIo has no console, so a child that is started without CREATE_NO_WINDOW opens a window.</summary>
public class NoWindowTests
{
    private const uint CreateNoWindow = 0x08000000;

    [Fact]
    public void Both_ways_of_starting_a_child_ask_for_no_window()
    {
        var start = ChildProcess.StartInfo([Environment.ProcessPath!], folder: null, environment: null);

        Assert.Equal((true, false), (start.CreateNoWindow, start.UseShellExecute));
        Assert.Equal(CreateNoWindow, SuspendedProcess.CreationFlags(start) & CreateNoWindow);
    }
}
