using NumaIo.Model.Points;

namespace NumaIo.Reports.Common;

/// <summary>The places in a report that a link can name. People save and send such links, so they follow from ids alone.</summary>
internal static class Anchors
{
    public static string Of(Point point) =>
        "point/" + string.Join('/', point.Id.Split('/').Select(Uri.EscapeDataString));
}
