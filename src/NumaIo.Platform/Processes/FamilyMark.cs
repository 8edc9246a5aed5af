using System.Diagnostics;
using System.Text;

namespace NumaIo.Platform.Processes;

/// <summary>A random environment variable that a Linux process hands down, by which descendants that left its process group are found.</summary>
internal sealed class FamilyMark
{
    private const string Variable = "NUMAIO_FAMILY";

    // A bearer may fork while the others are being killed.
    private const int MostSweeps = 20;

    private readonly byte[] _entry;

    public FamilyMark(ProcessStartInfo start)
    {
        var value = Guid.NewGuid().ToString("N");
        start.Environment[Variable] = value;
        _entry = Encoding.ASCII.GetBytes($"{Variable}={value}\0");
    }

    public void KillBearers(Action<int> kill)
    {
        for (var sweep = 0; sweep < MostSweeps && Bearers() is [_, ..] bearers; sweep++)
        {
            bearers.ForEach(kill);
            Thread.Sleep(10);
        }
    }

    private List<int> Bearers() =>
        [.. Directory.EnumerateDirectories("/proc").Select(folder => int.TryParse(Path.GetFileName(folder), out var id) ? id : 0).Where(id => id > 0 && Bears(id))];

    private bool Bears(int process)
    {
        try
        {
            return File.ReadAllBytes($"/proc/{process}/environ").AsSpan().IndexOf(_entry) >= 0;
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            // It has ended, or is another user's.
            return false;
        }
    }
}
