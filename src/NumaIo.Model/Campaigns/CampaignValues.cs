using NumaIo.Model.Reading;
using NumaIo.Model.Text;

namespace NumaIo.Model.Campaigns;

/// <summary>What each value may be, in a campaign file and in the flag that overrides it. The limits lie well above real use.</summary>
public static class CampaignValues
{
    public const int MostQueueDepth = 65536;

    private const int MostDrives = 1024;
    private const int Week = 7 * 24 * 3600;

    public static ValueRule<int> DriveCount { get; } = Expect.Whole(1, MostDrives);

    public static ValueRule<int> Threads { get; } = Expect.Whole(1, Workload.MostThreads);

    public static ValueRule<int> QueueDepth { get; } = Expect.Whole(1, MostQueueDepth);

    public static ValueRule<int> Warmup { get; } = Expect.Seconds(0, Week);

    public static ValueRule<int> Duration { get; } = Expect.Seconds(1, Week);

    public static ValueRule<int> Repeats { get; } = Expect.Whole(1, 1000);

    public static ValueRule<EngineKind> Engine { get; } = Expect.Word<EngineKind>();

    // Unbuffered I/O moves whole sectors.
    public static ValueRule<long> BlockSize { get; } = Expect.Size(512, 1L << 30, multipleOf: 512);

    public static ValueRule<long> FileSize { get; } = Expect.Size(1L << 20, 1L << 48, multipleOf: 4096);

    public static ValueRule<int> WritePercent { get; } =
        new(
            text =>
                Units.TryPercent(text, out var percent) && percent is >= 0 and <= 100 && double.IsInteger(percent)
                    ? (int)percent
                    : null,
            _ => "Use a whole percentage from 0 to 100: 30 is 30% writes."
        );

    /// <summary>A bare name is read in any letter case. The path of the user's own profile is kept as it is.</summary>
    public static string NumaProfile(string text) =>
        text.AsSpan().IndexOfAny(@"./\") < 0 ? text.ToLowerInvariant() : text;
}
