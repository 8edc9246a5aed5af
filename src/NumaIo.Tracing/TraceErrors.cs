using NumaIo.Model;
using NumaIo.Model.Text;

namespace NumaIo.Tracing;

/// <summary>Why a trace gives no profile. The messages do not name the file, which a reader does not know.</summary>
public static class TraceErrors
{
    public static NumaIoException Unreadable(string message) => new("trace-unreadable", message);

    internal static NumaIoException NoSamples(TimeRange range, string advice) =>
        new(
            "trace-no-samples",
            range == TimeRange.Whole
                ? $"It holds no CPU samples. {advice}"
                : $"It holds no CPU samples between {range.From:0.###} s and {range.To:0.###} s. {advice}"
        );

    internal static void ThrowIfOver(int count, int limit, string what)
    {
        if (count > limit)
        {
            throw TooMany(limit, what);
        }
    }

    private static NumaIoException TooMany(int limit, string what) =>
        new("trace-too-large", $"It holds more than {Display.Number(limit)} {what}. Record a shorter trace.");
}
