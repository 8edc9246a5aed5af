using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;

namespace NumaIo.Reports.Charts;

/// <summary>What a chart can bear out, so that a finding can lead to it.</summary>
internal enum Topic
{
    Other,
    Iops,
    EachDrive,
    KernelTime,
    PinnedLoad,
    EachCpu,
    Load,
    Nodes,
    Topology,
}

/// <summary>A picture that is not drawn yet. Making one needs no graphics library; only <see cref="ChartPainter"/> does.</summary>
/// <param name="Subject">What was measured. It is drawn under the title, so that a saved chart stands alone.</param>
/// <param name="Width">On a desktop, on paper and in a file. For a phone it is laid out again, at <see cref="NarrowWidth"/>.</param>
/// <param name="HeightAt">Its height at a width, with a heading of two lines.</param>
internal sealed partial record Chart(
    string Title,
    string Subject,
    int Width,
    Func<int, int> HeightAt,
    Action<Sketch> Draw
)
{
    public const int NarrowWidth = 340;
    public const int HalfWidth = 560;
    public const int FullWidth = 1140;
    public const int Margin = 14;

    /// <summary>The room that the title and subject take at the top.</summary>
    public const int Heading = 54;

    /// <summary>How to read it.</summary>
    public string? Caption { get; init; }

    public bool Synthetic { get; init; }

    public Topic Topic { get; init; }

    /// <summary>The ids of the points that it shows.</summary>
    public IReadOnlyList<string> Points { get; init; } = [];

    /// <summary>Tells apart charts with the same title and subject.</summary>
    public string? Variant { get; init; }

    /// <summary>Its anchor, which does not depend on what else the page holds.</summary>
    public string Id
    {
        get
        {
            var hash = SHA256.HashData(Encoding.UTF8.GetBytes($"{Title}\n{Subject}\n{Variant}"));
            return $"chart-{Slug(Title, 40)}-{Convert.ToHexString(hash, 0, 4).ToLowerInvariant()}";
        }
    }

    public string FileName => Slug($"{Title} {Subject}", 90);

    private static string Slug(string text, int longest)
    {
        var slug = NotPlain().Replace(text.Replace("µ", "u").Replace("I/O", "io").ToLowerInvariant(), "-");
        return slug[..Math.Min(slug.Length, longest)].Trim('-');
    }

    [GeneratedRegex("[^a-z0-9]+")]
    private static partial Regex NotPlain();
}
