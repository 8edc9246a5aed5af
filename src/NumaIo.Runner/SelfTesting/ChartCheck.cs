using NumaIo.Analysis.Doctor;
using NumaIo.Model.Results;
using NumaIo.Platform.Probing;

namespace NumaIo.Runner.SelfTesting;

/// <summary>A chart that is drawn must hold its line and its text.</summary>
internal static class ChartCheck
{
    private const string Id = "self-test-chart";

    public static Check Run(Subject subject) => Judge(subject.Probes.Record("self-test|chart", subject.DrawChart));

    private static Check Judge(Reading<ChartSample> reading) =>
        reading.Value switch
        {
            null => Outcomes.NotTried(Id, reading.Error),
            { LinePixels: 0 } => Failed("line"),
            { TitlePixels: 0 } or { SvgHasTitle: false } => Failed("title"),
            _ => new(
                Id,
                CheckStatus.Pass,
                "A chart was drawn as PNG and SVG, and its line and title were found in it."
            ),
        };

    private static Check Failed(string part) =>
        new(
            Id,
            CheckStatus.Fail,
            $"A chart was drawn without its {part}.",
            $"Run numaio report on another machine. {Outcomes.ReportIt}"
        );
}
