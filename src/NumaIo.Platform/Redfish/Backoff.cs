using NumaIo.Model;

namespace NumaIo.Platform.Redfish;

/// <summary>A request met a fault that may pass. One that changes something may have been carried out all the same.</summary>
/// <param name="reply">Null when there was no answer.</param>
internal sealed class TransientFault(string reason, RedfishReply? reply) : Exception(reason)
{
    public RedfishReply? Reply => reply;
}

/// <summary>The growing pauses between the tries at one thing, and the limit on them.</summary>
internal sealed class Backoff(BmcAccess bmc, CancellationToken cancel)
{
    private const int MostDoublings = 6;

    private readonly long _start = bmc.Clock.GetTimestamp();
    private int _pauses;
    private int _failures;

    /// <summary>Waits for the next try, or throws when there is to be none.</summary>
    public void After(TransientFault fault)
    {
        var notReady = fault.Reply is { IsNotReady: true };
        if (notReady && bmc.Clock.GetElapsedTime(_start) >= bmc.ReadyWithin)
        {
            throw GivenUp(
                $"was still not ready after {bmc.ReadyWithin.TotalSeconds} s",
                fault,
                "Let the server finish starting, or reset the BMC, and try again."
            );
        }

        if (!notReady && ++_failures >= bmc.Tries)
        {
            throw GivenUp("is not answering", fault, "Check --bmc, and that this machine can reach it.");
        }

        var doubled = bmc.Timeout / 60 * (1 << Math.Min(++_pauses, MostDoublings));
        var pause = notReady ? doubled : fault.Reply?.RetryAfter ?? doubled;
        Wait(pause < bmc.Timeout ? pause : bmc.Timeout);
    }

    public void Wait(TimeSpan time) => Task.Delay(time, bmc.Clock, cancel).GetAwaiter().GetResult();

    private NumaIoException GivenUp(string state, TransientFault fault, string fix) =>
        new("bmc-unreachable", $"The BMC at {bmc} {state} ({fault.Message.TrimEnd('.')}). {fix}", ExitCode.Failed);
}
