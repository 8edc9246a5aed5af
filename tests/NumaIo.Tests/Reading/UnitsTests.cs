using NumaIo.Model.Text;

namespace NumaIo.Tests.Reading;

public class UnitsTests
{
    [Theory]
    [InlineData(4096L, "4k", "4K", "4KiB", "4 KB", "4kb", " 4096 ", "4096B", "4096 bytes", "4096.0", "4\u00A0KiB")]
    [InlineData(1_610_612_736L, "1.5GiB", "1536m")]
    [InlineData(null, "", "k", "4x", "-4k", "-1", "1,5k", "4,096", "0.3k", "1e40", "999999999999999T")]
    public void Sizes_are_binary_however_they_are_spelt(long? expected, params string[] spellings) =>
        Assert.All(spellings, text => Assert.Equal(expected, Units.TrySize(text, out var bytes) ? bytes : null));

    [Theory]
    [InlineData(90L, "90", "90s", "90 S", "1.5m", "1m30s", "1 min 30 s", "00:01:30", "90 seconds")]
    [InlineData(3600L, "1h", "1 hour", "60m", "1:00:00")]
    [InlineData(null, "", "s", "1:30", "500ms", "0.5s", "1,5m", "-1", "30s1m", "00:61:00", "NaN")]
    public void Times_are_whole_seconds_and_never_guessed(long? expected, params string[] spellings) =>
        Assert.All(spellings, text => Assert.Equal(expected, Units.TrySeconds(text, out var seconds) ? seconds : null));

    [Theory]
    [InlineData(2.5, "2.5", "2.5%", " 2.5 % ")]
    [InlineData(null, "", "%", "2,5%", "5%%", "Infinity")]
    public void A_percent_sign_is_optional(double? expected, params string[] spellings) =>
        Assert.All(spellings, text => Assert.Equal(expected, Units.TryPercent(text, out var percent) ? percent : null));

    [Theory]
    [InlineData("queue_depth", "queueDepth")]
    [InlineData("depth", "queueDepth")]
    [InlineData("thraeds", "threads")]
    [InlineData("durationSeconds", "duration")]
    [InlineData("colour", null)]
    [InlineData("", null)]
    public void The_nearest_word_is_suggested_only_when_it_is_close(string typed, string? expected) =>
        Assert.Equal(expected, Suggestions.Nearest(typed, ["name", "threads", "queueDepth", "duration"]));
}
