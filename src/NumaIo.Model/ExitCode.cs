namespace NumaIo.Model;

/// <summary>What scripts see. These numbers never change.</summary>
public enum ExitCode
{
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Paused = 3,
    CheckFailed = 4,
    Inconclusive = 5,
    Interrupted = 130,
}
