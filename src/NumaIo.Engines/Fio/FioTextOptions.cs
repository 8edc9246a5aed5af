using System.Text.RegularExpressions;

namespace NumaIo.Engines.Fio;

/// <summary>The line that fio prints for each job before it starts.</summary>
internal sealed record FioTextHeader(string Name, int Group, List<(string Name, string Value)> Options)
{
    public string? Mode => Options.Find(option => option.Name == "rw").Value;

    public bool OnlyReads => Mode is "read" or "randread";

    public bool OnlyWrites => Mode is "write" or "randwrite";
}

/// <summary>The options that fio's text shows: a few in each job's header, and all in a command that was pasted with it.</summary>
internal static partial class FioTextOptions
{
    private const int LongestCommand = 4096;

    public static List<(string Name, string Value)> Header(string body)
    {
        var header = HeaderFields().Match(Wrapping().Replace(body[..Math.Min(body.Length, 400)], ""));
        if (!header.Success)
        {
            return [];
        }

        // The sizes are the least and the most for reads, then for writes.
        var sizes = header
            .Groups["size"]
            .Captures.Select(size => (long)FioTextFigures.Bytes(size.Value, binary: !size.Value.EndsWith('B')))
            .ToList();
        var blocks = sizes switch
        {
            [var read, var mostRead, var write, var mostWrite, ..] when read == mostRead && write == mostWrite => (
                "bs",
                $"{read},{write}"
            ),
            _ => ("bsrange", string.Join(',', sizes.Take(4).Chunk(2).Select(range => string.Join('-', range)))),
        };
        return
        [
            ("rw", header.Groups["rw"].Value),
            blocks,
            ("ioengine", header.Groups["engine"].Value),
            ("iodepth", header.Groups["depth"].Value),
        ];
    }

    /// <summary>The command just above a header, when it spells out every option of that one job.</summary>
    public static (int Start, List<(string Name, string Value)> Options)? Command(string text, int end, string job)
    {
        var from = Math.Max(0, end - LongestCommand);
        var command = CommandLine().Match(text[from..end]);
        var options = command
            .Groups["name"]
            .Captures.Zip(command.Groups["value"].Captures, (name, value) =>
                (Name: name.Value, Value: value.Value.TrimStart('=').Trim('"', '\''))
            )
            .ToList();
        return options.FindAll(option => option.Name == "name") is [var only] && only.Value == job
            ? (from + command.Index, options)
            : null;
    }

    /// <summary>One job, or two when group reporting has joined jobs that only read with jobs that only write.</summary>
    public static IEnumerable<FioJob> Jobs(
        FioJob job,
        string body,
        List<FioTextHeader> headers,
        List<(string Name, string Value)>? command
    )
    {
        var (readers, writers) = (
            headers.FindAll(header => header.OnlyReads),
            headers.FindAll(header => header.OnlyWrites)
        );
        if (readers.Count == 0 || writers.Count == 0 || readers.Count + writers.Count < headers.Count)
        {
            return [Job(job, body, headers, command)];
        }

        var oneThreadEach = job.Threads == headers.Count;
        FioJob Part(List<FioTextHeader> part) =>
            Job(job with { Name = part[0].Name, Threads = oneThreadEach ? part.Count : null }, body, part, null);
        return [Part(readers) with { Write = null }, Part(writers) with { Read = null }];
    }

    private static FioJob Job(
        FioJob job,
        string body,
        List<FioTextHeader> headers,
        List<(string Name, string Value)>? command
    )
    {
        var shared = headers
            .Take(1)
            .SelectMany(header => header.Options)
            .Where(option => headers.TrueForAll(header => header.Options.Contains(option)))
            .ToList();
        var sizes = shared.Find(option => option.Name == "bs").Value?.Split(',').Select(long.Parse).ToArray();
        var figures = FioTextFigures.Read(job, body, sizes, out var hasEnd);
        var oneDirection = headers.Count > 0 && headers.TrueForAll(header => header.OnlyReads || header.OnlyWrites);
        return figures with
        {
            OwnOptions = command ?? shared,
            ListsOptions = command is not null,
            IsCutShort = job.IsCutShort || !(hasEnd || (oneDirection && figures.Directions.Count > 0)),
        };
    }

    // Blanks, and line ends but for the one after the depth's last digit.
    [GeneratedRegex(
        @"[ \t\r]|(?<!=\s*[0-9]+\s*)\n|\n(?=[0-9]+\s*\n|[0-9.]*[-kKMB/,i])(?<!h\s*=\s*[0-9]+\s*)|\n(?=[0-9]+[ \r]*\n)"
    )]
    private static partial Regex Wrapping();

    [GeneratedRegex(
        @"\A:\(g=[0-9]+\):rw=(?<rw>[a-z]+),bs=((\([RWT]\))?(?<size>[0-9]{1,9}(\.[0-9]{1,3})?[kKMG]?i?B?)[-/,]){4,6}(bs_is_seq_rand,)?ioengine=(?<engine>[^,]+),iodepth=(?<depth>[0-9]+)"
    )]
    private static partial Regex HeaderFields();

    // A shell variable, a job file or a value after a blank would hide options, so none of those matches.
    [GeneratedRegex(
        """\bfio(\.exe)?(?>([ \t]|[\\`^]\r?\n)+--?(?<name>[a-z][\w-]*)(?<value>(=("[^"$\n]*"|[^\s$`"]+))?))+\s*\z"""
    )]
    private static partial Regex CommandLine();
}
