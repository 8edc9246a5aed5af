namespace NumaIo.Analysis.Figures;

/// <summary>Marks the points of each sweep that has files on one device. An imported folder can hold other sweeps besides.</summary>
internal static class DeviceSharing
{
    public static IReadOnlyList<PointSummary> Apply(IReadOnlyList<PointSummary> points)
    {
        var sharers = points.SelectMany(Sharers).ToHashSet();

        // A line that never has two files together goes by what other lines show of its files.
        var shared = points.GroupBy(point => point.Line)
            .Where(line => line.Any(point => Sharers(point).Any()) || line.All(point => point.Point.Drives is [var only] && sharers.Contains(only.Target.Key)))
            .Select(line => line.Key)
            .ToHashSet();
        return [.. points.Select(point => point with { SharesOneDevice = shared.Contains(point.Line) })];
    }

    private static IEnumerable<string> Sharers(PointSummary point) => point.Point.Drives
        .Where(drive => drive.Target.Device is not null)
        .GroupBy(drive => drive.Target.Device, drive => drive.Target.Key)
        .Where(device => device.Count() > 1)
        .SelectMany(device => device);
}
