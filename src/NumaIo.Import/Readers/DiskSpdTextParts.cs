using System.Text.RegularExpressions;

namespace NumaIo.Import.Readers;

/// <summary>The parts of a text report, in the order printed.</summary>
internal enum Landmark
{
    Command,
    Input,
    System,
    Results,
    Time,
    Cpu,
    TotalIo,
    ReadIo,
    WriteIo,
    Latency,

    /// <summary>The sum of all time spans, which is not a run.</summary>
    Totals,
}

/// <summary>What is left of one time span's report.</summary>
internal sealed partial class DiskSpdTextParts
{
    private const string TableStart = @"(?=:?\|?thread\|bytes|-{3}|total:\|?[0-9]|[0-9]+\|[0-9]+\|)";

    private readonly List<(Landmark Kind, Stretch Text)> _parts = [];

    public DiskSpdTextHeader Header { get; private set; } = new();

    /// <summary>From 1, as the heading of the results gives it.</summary>
    public int? TimeSpan =>
        this[Landmark.Results] is { } results ? SqueezedText.Whole(results.Find(Landmarks()).Groups["span"]) : null;

    public Stretch Whole => _parts[0].Text with { End = _parts[^1].Text.End };

    public List<Stretch> LatencyTables =>
        [.. _parts.Where(part => part.Kind == Landmark.Latency).Select(part => part.Text)];

    public Stretch? this[Landmark kind] => _parts.Find(part => part.Kind == kind).Text;

    /// <summary>A part that comes out of order starts another run.</summary>
    public static List<DiskSpdTextParts> Split(SqueezedText text)
    {
        var runs = new List<DiskSpdTextParts>();
        var marks = Landmarks().Matches(text.Text);
        for (var at = 0; at < marks.Count; at++)
        {
            var mark = marks[at];
            var kind = Enum.GetValues<Landmark>().First(kind => mark.Groups[kind.ToString()].Success);
            if (
                runs is not [.., var run]
                || kind < run._parts[^1].Kind
                || (kind == run._parts[^1].Kind && kind != Landmark.Latency)
            )
            {
                var sameReport =
                    runs is [.., var earlier] && SqueezedText.Whole(mark.Groups["span"]) > earlier.TimeSpan;
                runs.Add(run = new() { Header = sameReport ? runs[^1].Header : new() });
            }

            var part = new Stretch(text, mark.Index, at + 1 < marks.Count ? marks[at + 1].Index : text.Text.Length);
            run._parts.Add((kind, part));
            run.Header = kind switch
            {
                Landmark.Command => run.Header with { Command = part },
                Landmark.Input => run.Header with { Input = part },
                Landmark.System => run.Header with { System = part },
                _ => run.Header,
            };
        }

        return runs;
    }

    [GeneratedRegex(
        "(?<Command>CommandLine:)|(?<Input>Inputparameters:)|(?<System>Systeminformation:)|(?<Results>Resultsfortimespan(?<span>[0-9]+):)|(?<Time>actualtesttime:)"
            + $"|(?<Cpu>{CpuTable.Heading})|(?<TotalIo>TotalIO{TableStart})|(?<ReadIo>ReadIO{TableStart})|(?<WriteIo>WriteIO{TableStart})"
            + $@"|(?<Latency>{Readers.LatencyTables.Heading})|(?<Totals>Totals:(?=type\|))"
    )]
    private static partial Regex Landmarks();
}
