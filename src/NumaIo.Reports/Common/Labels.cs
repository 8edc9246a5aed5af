using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Common;

/// <summary>The names that charts and tables share.</summary>
internal static class Labels
{
    public static string Join(params string?[] parts) =>
        string.Join(" · ", parts.Where(part => !string.IsNullOrEmpty(part)));

    public static string Of(Workload workload) => $"{workload.Name}: {workload.Describe()}";

    public static string Of(Point point) =>
        Join(Of(point.Workload), point.NumaProfile, Placement(point), Display.Count(point.Drives.Count, Noun(point)));

    public static string Placement(Point point) =>
        point.Kind switch
        {
            PointKind.Solo => $"{point.Placement.Word()}, {Short(point.Drives[0].Target)} alone",
            PointKind.EachNode => $"{Short(point.Drives[0].Target)} from node {point.FromNode}",
            _ => point.Placement.Word(),
        };

    public static string Noun(Point point) => Target.NounOf(point.Drives.Select(drive => drive.Target));

    public static string CountHeading(Point point) => Noun(point) == "drive" ? "Drives" : "Files";

    /// <summary>The serial, or the end of the path, which is where files differ.</summary>
    public static string Short(Target target) => target.Key.Length > 24 ? "…" + target.Key[^23..] : target.Key;

    public static string Date(DateTimeOffset time) =>
        FormattableString.Invariant($"{time.UtcDateTime:yyyy-MM-dd HH:mm} UTC");
}
