using System.Globalization;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Points;

/// <summary>One thing that a workload, or one of its streams, can set.</summary>
internal sealed record Setting(string Heading, Func<Workload, Cell> Of)
{
    public static IEnumerable<Setting> All(IEnumerable<Workload> workloads) =>
        [
            .. WorkloadKey.All.Select(key => new Setting(Title(key), workload =>
                workload.Streams is null ? Read(key, workload) : Display.Missing
            )),
            new("Options", workload => workload.Known.Traits.Describe()),
            .. from name in workloads.SelectMany(StreamsOf).Select(stream => stream.Name).Distinct()
            from key in WorkloadKey.All
            select new Setting($"{Title(key)} of {name}", workload =>
                StreamsOf(workload).FirstOrDefault(stream => stream.Name == name) is { } stream
                    ? Read(key, stream)
                    : Display.Missing
            ),
        ];

    /// <summary>For a sentence: <c>depth 32</c>.</summary>
    public string? Phrase(Workload workload) =>
        Of(workload).Text is not Display.Missing and var text
            ? $"{(Heading is "IoRing" or "BypassIO" ? Heading : char.ToLowerInvariant(Heading[0]) + Heading[1..])} {text}"
            : null;

    /// <summary>Whether any of these has a value other than the one that it has when it is not set.</summary>
    public bool IsSet(IEnumerable<Workload> workloads) =>
        workloads.Any(workload => Of(workload).Text is not (Display.Missing or "off" or "whole" or "unlimited"));

    private static IEnumerable<Workload> StreamsOf(Workload workload) =>
        workload.Streams ?? Enumerable.Empty<Workload>();

    private static string Title(WorkloadKey key) =>
        key.Name switch
        {
            "blockSize" => "Block size",
            "writePercent" => "Writes",
            "queueDepth" => "Depth",
            "bypassIo" => "BypassIO",
            var name => char.ToUpperInvariant(name[0]) + name[1..],
        };

    private static Cell Read(WorkloadKey key, Workload workload) =>
        (key.Name, key.Value(workload.Known)) switch
        {
            ("blockSize", int bytes) => Cell.Of(bytes, Display.Size(bytes)),
            ("writePercent", int percent) => Cell.Percent(percent),
            ("rate", _) => Cell.Of(workload.RateIops ?? float.MaxValue, workload.Rate?.Describe() ?? "unlimited"),
            ("span", null) => "whole",
            (_, null) => key.IsOptional ? "off" : Display.Missing,
            (_, int number) => Cell.Number(number),
            (_, true) => "on",
            var (_, value) => Convert.ToString(value, CultureInfo.InvariantCulture),
        };
}
