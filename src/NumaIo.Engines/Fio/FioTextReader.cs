using System.Globalization;
using System.Text.RegularExpressions;

namespace NumaIo.Engines.Fio;

/// <summary>Reads the default output of fio 2 and 3. It finds the lines that start each part, and skips what it does not know.</summary>
public sealed partial class FioTextReader
{
    /// <summary>The sum that a client adds over its servers. It is not a job.</summary>
    internal const string AllClients = "All clients";

    private const int LongestPart = 32 << 10;

    // fio dates each job's results as it prints them.
    private static readonly TimeSpan Printing = TimeSpan.FromSeconds(2);

    private readonly string _text;
    private readonly List<FioReport> _reports = [];
    private Draft _draft = new();

    private FioTextReader(string text) => _text = text;

    public static IReadOnlyList<FioReport> Read(string text)
    {
        if (!text.Contains("(groupid=", StringComparison.Ordinal))
        {
            return [];
        }

        // Web pages and mail programs put in spaces that do not break.
        text = text.Replace('\u00A0', ' ');
        var reader = new FioTextReader(text);
        for (var mark = Mark().Match(text); mark.Success; )
        {
            var next = mark.NextMatch();
            reader.Take(mark, Math.Min(next.Success ? next.Index : text.Length, mark.Index + LongestPart));
            mark = next;
        }

        reader.Finish();
        return reader._reports;
    }

    private void Take(Match mark, int end)
    {
        var body = _text[mark.Index..end];
        if (mark.Groups["group"].Success)
        {
            TakeJob(mark, body);
        }
        else if (mark.Groups["summary"].Success)
        {
            _draft.HasSummary = _draft.Jobs.Count > 0;
            _draft.Disks.AddRange(_draft.HasSummary ? FioTextFigures.Disks(body) : []);
        }
        else
        {
            TakeOpening(mark, body);
            return;
        }

        // The next part's line starts with its job's name.
        _draft.End = end == _text.Length ? end : Math.Max(mark.Index + mark.Length, LineStart(end));
    }

    private void TakeOpening(Match mark, string body)
    {
        var isHeader = mark.Groups["header"].Success;
        if (_draft.Jobs.Count > 0 || (isHeader && _draft.Started is not null))
        {
            Finish();
        }

        var line = LineStart(mark.Index);
        if (isHeader)
        {
            var name = Name(mark.Index);
            var command = _draft.Headers.Count == 0 ? FioTextOptions.Command(_text, line, name) : null;
            _draft.Command = command?.Options;
            _draft.Start ??= command?.Start;
            _draft.Headers.Add(new(name, Whole(mark.Groups["header"]), FioTextOptions.Header(body)));
        }
        else if (mark.Groups["version"].Success)
        {
            _draft.Version = mark.Groups["version"].Value;
        }
        else
        {
            _draft.Started = mark.Groups["started"].Captures.Sum(Whole);
        }

        _draft.Start ??= line;
    }

    private void TakeJob(Match mark, string body)
    {
        var (name, process) = (Name(mark.Index), Process().Match(body));
        var (pid, written) = (process.Groups["pid"].Value, Date(process.Groups["date"].Value));
        if (_draft.HasSummary || (written - _draft.WrittenAt)?.Duration() > Printing)
        {
            // With --status-interval, fio prints the same processes again with all their I/O so far.
            if (pid.Length > 0 && pid == _draft.Pid && written >= _draft.WrittenAt)
            {
                _draft.Restart();
            }
            else
            {
                Finish();
            }
        }

        _draft.Start ??= LineStart(mark.Index);
        _draft.Pid ??= pid;
        _draft.WrittenAt = written;
        _draft.HasServers |= name == AllClients;
        if (name != AllClients)
        {
            var job = new FioJob(
                name,
                Whole(mark.Groups["group"]),
                Whole(mark.Groups["error"]),
                new Dictionary<string, string>(),
                null,
                null
            );
            _draft.Jobs.Add((job with { Threads = Math.Max(1, Whole(mark.Groups["threads"])) }, body));
        }
    }

    private void Finish()
    {
        var draft = _draft;
        _draft = new();
        if (draft.Jobs.Count == 0)
        {
            return;
        }

        var headers = draft.Headers.ToLookup(header => header.Group);
        var named = draft.Headers.ToLookup(header => (header.Group, header.Name));
        var listed = draft.Jobs.ToLookup(part => part.Job.Group);
        var lacksJobs = draft.Jobs.Sum(part => (long?)part.Job.Threads) < draft.Started;
        var lastGroup = draft.Jobs[^1].Job.Group;
        var jobs = new List<FioJob>();
        foreach (var (job, body) in draft.Jobs)
        {
            var isWholeGroup = job.Threads > 1 && listed[job.Group].Count() == 1;
            var own = isWholeGroup ? headers[job.Group] : named[(job.Group, job.Name)].Take(1);
            var isCutShort = lacksJobs && job.Group == lastGroup && (headers.Count == 1 || !draft.HasSummary);
            jobs.AddRange(FioTextOptions.Jobs(job with { IsCutShort = isCutShort }, body, [.. own], draft.Command));
        }

        if (jobs.TrueForAll(job => job is { IsCutShort: true, Error: 0, Directions: [], Mixed: null }))
        {
            return;
        }

        var report = new FioReport(draft.Version, jobs)
        {
            WrittenAt = draft.WrittenAt,
            Place = draft.Start!.Value..Math.Max(draft.Start.Value, draft.End),
        };

        // The text does not say which server ran a job, so such jobs are not added up.
        _reports.AddRange(
            draft.HasServers ? jobs.Select(job => report with { Jobs = [job] }) : [report with { Disks = draft.Disks }]
        );
    }

    private int LineStart(int at)
    {
        var from = Math.Max(0, at - 256);
        return from + _text.AsSpan(from..at).LastIndexOfAny('\r', '\n') + 1;
    }

    private string Name(int end) => BeforeName().Replace(_text[LineStart(end)..end], "").Trim();

    private static int Whole(Capture digits) => int.Parse(digits.ValueSpan, CultureInfo.InvariantCulture);

    // The text has the machine's local time, and no zone.
    private static DateTimeOffset? Date(string text) =>
        DateTimeOffset.TryParseExact(
            text,
            "MMM d HH:mm:ss yyyy",
            CultureInfo.InvariantCulture,
            DateTimeStyles.AllowWhiteSpaces | DateTimeStyles.AssumeUniversal,
            out var date
        )
            ? date
            : null;

    [GeneratedRegex(
        @": \(g=(?<header>[0-9]{1,6})\):\s+rw="
            + @"|: \(groupid=(?<group>[0-9]{1,6}),\s+jobs=(?<threads>[0-9]{1,6})\):\s+err=\s*(?<error>-?[0-9]{1,9})"
            + @"|(?<=(^|\r)[ \t]{0,16})fio[- ](?<version>[0-9]\.[0-9][\w.-]{0,40})(?=[ \t]*(\r|$))"
            + @"|Starting (?<started>[0-9]{1,6}) (thread|process)(s? and (?<started>[0-9]{1,6}) process)?"
            + @"|(?<summary>Run status group [0-9])",
        RegexOptions.Multiline
    )]
    private static partial Regex Mark();

    [GeneratedRegex(@"\bpid=(?<pid>[0-9]+)(:\s+\w{3}\s+(?<date>\w{3}\s+[0-9]+\s+[0-9:]{8}\s+[0-9]{4}))?")]
    private static partial Regex Process();

    // A status line that was not ended, a terminal's escape code, or a client's name for its server.
    [GeneratedRegex(@"^.*\[eta [^\]]*\]|\e\[[0-9;?]*[A-Za-z]|^\s*<[^>]*> ")]
    private static partial Regex BeforeName();

    private sealed class Draft
    {
        public List<FioTextHeader> Headers { get; } = [];
        public List<(FioJob Job, string Body)> Jobs { get; } = [];
        public List<FioDisk> Disks { get; } = [];
        public List<(string Name, string Value)>? Command { get; set; }
        public string? Version { get; set; }
        public string? Pid { get; set; }
        public DateTimeOffset? WrittenAt { get; set; }
        public int? Started { get; set; }
        public int? Start { get; set; }
        public int End { get; set; }
        public bool HasSummary { get; set; }
        public bool HasServers { get; set; }

        public void Restart()
        {
            Jobs.Clear();
            Disks.Clear();
            HasSummary = false;
        }
    }
}
