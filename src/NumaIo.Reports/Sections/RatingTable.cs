using NumaIo.Analysis.Validation;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Sections;

/// <summary>The table of a validation report: a row for each rating and a column for each drive, with numbered reasons below.</summary>
internal sealed class RatingTable
{
    // What a portrait page holds. More drives go on in further blocks of the same table.
    private const int MostColumns = 6;
    private const string ServerName = "Server";

    private readonly List<Note> _notes = [];

    public RatingTable(Verdicts verdicts)
    {
        var drives = verdicts
            .Drives.OrderByDescending(drive => drive.Result)
            .GroupBy(drive => drive.Spec)
            .SelectMany(Even)
            .Select(OfDrives);
        Blocks = [.. drives, .. verdicts.Server.Count == 0 ? [] : new[] { OfServer(verdicts.Server) }];
        Width = Blocks.Max(block => (int?)block.Columns.Count) ?? 0;
    }

    public IReadOnlyList<Block> Blocks { get; }

    public int Width { get; }

    public IReadOnlyList<Note> Notes => _notes;

    private static IEnumerable<DriveVerdicts[]> Even(IEnumerable<DriveVerdicts> drives)
    {
        double count = drives.Count();
        return drives.Chunk((int)Math.Ceiling(count / Math.Ceiling(count / MostColumns)));
    }

    private Block OfDrives(DriveVerdicts[] drives) =>
        new(
            drives[0].Spec?.Name ?? "No spec",
            [.. drives.Select(drive => new Column(drive.Target.Key, Lines(drive), drive.Result.Word()))],
            Rows([.. drives.Select(drive => drive.Verdicts)])
        );

    private Block OfServer(IReadOnlyList<Verdict> verdicts) =>
        new(
            "Required of the server",
            [new(ServerName, [], verdicts.Max(verdict => verdict.Result).Word())],
            Rows([verdicts])
        );

    private static string[] Lines(DriveVerdicts drive) =>
        drive.Target.Noun == "file"
            ? ["a file"]
            :
            [
                drive.Target.Model ?? "model unknown",
                drive.Target.Serial is null ? "serial and firmware unknown" : $"firmware {drive.Firmware ?? "unknown"}",
            ];

    private List<Group> Rows(List<IReadOnlyList<Verdict>> columns)
    {
        var byRow = columns.ConvertAll(verdicts => verdicts.ToLookup(verdict => (verdict.Goal, verdict.Title)));
        return
        [
            .. columns
                .SelectMany(verdicts => verdicts)
                .DistinctBy(verdict => (verdict.Goal, verdict.Title))
                .OrderBy(verdict => (verdict.Goal is null, verdict.Scope is null))
                .GroupBy(verdict => (verdict.Goal, Name: Name(verdict)))
                .Select(same => new Group(
                    same.Key.Name,
                    same.Key.Goal?.Metric.Label,
                    same.Key.Goal is { } goal ? Rated(goal) : [],
                    [
                        .. same.OrderBy(verdict => verdict.Scope)
                            .Select(row => new Row(
                                Run(row, named: same.DistinctBy(Variant).Count() > 1),
                                byRow.ConvertAll(column =>
                                    CellOf(column[(row.Goal, row.Title)].MaxBy(verdict => verdict.Result))
                                )
                            )),
                    ]
                )),
        ];
    }

    private static string Name(Verdict verdict) =>
        verdict.Requirement switch
        {
            Verdict.Errors => "No I/O error, reset or disappearance seen",
            Verdict.Health => "No critical warning or new media error",
            Verdict.Spec => "Has a rating to judge",
            _ => verdict.Goal?.Rating?.Describe() ?? verdict.Workload ?? verdict.Requirement,
        };

    private static string[] Rated(Goal goal)
    {
        var bound = $"{(goal.Metric.HigherIsBetter ? "≥" : "≤")} {goal.Figure.Show(goal.Limit)}";
        return goal.Rating switch
        {
            null => [bound, "required"],
            Rating { TolerancePercent: 0 } => [bound],
            _ => [goal.Figure.Show(goal.Figure.Value), $"limit {bound}"],
        };
    }

    private static string[] Run(Verdict verdict, bool named) =>
        [
            verdict.Scope?.Word() ?? "",
            Labels.Join(
                named ? Variant(verdict) : null,
                verdict.Goal?.Stream is { } stream ? $"stream {stream}" : null,
                verdict.Values?.Streams?.Describe()
                    ?? (verdict.Threads is null ? null : $"{verdict.Threads}×{verdict.QueueDepth}"),
                verdict.NumaProfile
            ),
        ];

    private static string Variant(Verdict verdict) =>
        Labels.Join([verdict.Workload, .. WorkloadKey.OptionalLabels(verdict.Values ?? new())]);

    private Judgement? CellOf(Verdict? verdict) =>
        verdict is null
            ? null
            : new(
                verdict.Result.Word(),
                verdict.Measured is null ? null : verdict.Goal?.Figure.Show(verdict.Measured),
                Signed(verdict.HeadroomPercent),
                NoteOf(verdict)
            );

    // The sign stays when the figure rounds to 0.
    private static string? Signed(double? percent) =>
        percent is { } known ? (known < 0 ? "−" : "+") + Display.Percent(Math.Abs(known), decimals: 1) : null;

    private int? NoteOf(Verdict verdict)
    {
        if (Reason(verdict) is not { } reason)
        {
            return null;
        }

        var result = verdict.Result.Word();
        if (_notes.Find(known => known.Text == reason && known.Result == result) is not { } note)
        {
            _notes.Add(note = new(_notes.Count + 1, result, reason));
        }

        note.Drives.Add(verdict.Drive ?? ServerName);
        return note.Number;
    }

    private static string? Reason(Verdict verdict) =>
        verdict switch
        {
            { Result: VerdictResult.Fail, Goal: { } goal } => Display.Sentences(
                $"{Name(verdict)}: the {goal.Metric.Label} must be {goal.Describe()}.",
                verdict.Remark
            ),
            { Remark: { } remark } => remark,
            { Result: VerdictResult.Pass } => null,
            _ => verdict.Message,
        };

    internal sealed record Block(string Title, IReadOnlyList<Column> Columns, IReadOnlyList<Group> Groups);

    internal sealed record Column(string Name, string[] Lines, string Result);

    /// <summary>One rating, with a row for each way that it was run.</summary>
    internal sealed record Group(string Name, string? Metric, string[] Rated, IReadOnlyList<Row> Rows);

    /// <param name="Cells">Null where a drive was not asked for it.</param>
    internal sealed record Row(string[] Run, IReadOnlyList<Judgement?> Cells);

    internal sealed record Judgement(string Result, string? Measured, string? Margin, int? Note);

    internal sealed record Note(int Number, string Result, string Text)
    {
        public List<string> Drives { get; } = [];

        public string Names => Display.List(Drives.Distinct());
    }
}
