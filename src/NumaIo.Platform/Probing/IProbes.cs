using System.Text;

namespace NumaIo.Platform.Probing;

/// <summary>The raw answer of one native call or file read: its bytes, or why there are none.</summary>
public sealed record ProbeResult(byte[]? Data, int ErrorCode = 0, string? Error = null)
{
    public string? Text => Data is null ? null : Encoding.UTF8.GetString(Data);

    public static ProbeResult Of(string text) => new(Encoding.UTF8.GetBytes(text));

    public static ProbeResult Failed(int errorCode, string error) => new(null, errorCode, error);
}

/// <summary>Discovery asks the OS only through this, so that a bundle of the answers replays on any machine.</summary>
public interface IProbes
{
    /// <param name="key">Names the question, the same way each time.</param>
    /// <param name="ask">Asks the OS. A replay never calls it.</param>
    ProbeResult Read(string key, Func<ProbeResult> ask);

    /// <summary>The same probes, but giving up once this long has passed since they were made. A replay takes no time.</summary>
    /// <param name="each">The limit of one question, when it may not use all that is left.</param>
    IProbes Until(TimeSpan deadline, TimeSpan? each = null) => this;
}
