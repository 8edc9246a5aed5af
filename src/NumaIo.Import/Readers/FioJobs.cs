using NumaIo.Engines.Fio;

namespace NumaIo.Import.Readers;

/// <summary>Works out the options and the threads that each job of a report really had.</summary>
internal static class FioJobs
{
    /// <summary>The value of an option that the report leaves open.</summary>
    public const string Unknown = "unknown";

    private const int MostGlobalSections = 64;

    public static List<FioJob> Of(FioReport report)
    {
        var clones = report.Jobs.ToLookup(job => (job.Group, job.Name));
        var seen = new Dictionary<(int, string), int>();
        var jobs = new List<FioJob>();
        foreach (var listed in report.Jobs)
        {
            var key = (listed.Group, listed.Name);
            var clone = seen[key] = seen.GetValueOrDefault(key, -1) + 1;
            var options = Options(listed, isLast: key == (report.Jobs[^1].Group, report.Jobs[^1].Name));
            var job = listed with { Options = options };

            // Without group reporting, each of a job's numjobs is listed by itself.
            job = job with { Threads = job.Threads ?? (clones[key].Count() > 1 ? 1 : Threads(job)) };

            // fio deals a list of directories out to the clones in turn.
            if (FioOptions.List(job, "directory") is { Count: > 1 } folders)
            {
                var dealt = Enumerable.Range(clone, Math.Min(job.Threads ?? 1, folders.Count));
                options["directory"] = string.Join(
                    ':',
                    dealt.Select(at => folders[at % folders.Count].Replace(":", @"\:"))
                );
            }

            jobs.AddRange(ByDirection(job));
        }

        return jobs;
    }

    private static int? Threads(FioJob job)
    {
        var named = FioOptions.Whole(job, "numjobs", "1");

        // A job that verifies takes the time of both its passes.
        var seconds = FioOptions.Verifies(job)
            ? job.Directions.Sum(direction => direction.Seconds)
            : FioFigures.Seconds(job);
        var timed = job.ThreadSeconds / seconds;
        return timed > (named ?? 0) + 0.5 && timed < ushort.MaxValue ? (int)Math.Round(timed.Value) : named;
    }

    // Group reporting joins a reader and a writer into one entry, with the options of only one of them.
    private static IEnumerable<FioJob> ByDirection(FioJob job)
    {
        var writes = FioOptions.Mode(job) is "write" or "randwrite";
        var joined =
            job.ListsOptions
            && !FioOptions.Verifies(job)
            && FioFigures.ReadsWhileWriting(job)
            && (writes || FioOptions.Mode(job) is "read" or "randread");
        if (!joined)
        {
            return [job];
        }

        var named = job with { Threads = FioOptions.Whole(job, "numjobs", "1") };
        var hidden = job with
        {
            Threads = null,
            ListsOptions = false,
            Options = job
                .Options.Where(option =>
                    option.Key is "filename" or "directory" && job.OwnOptions.All(own => own.Name != option.Key)
                )
                .ToDictionary(),
        };
        return [(writes ? hidden : named) with { Write = null }, (writes ? named : hidden) with { Read = null }];
    }

    // fio lists the options of all [global] sections as one, and a job has only those above it. Its figures may tell which.
    private static Dictionary<string, string> Options(FioJob job, bool isLast)
    {
        var readings = isLast
            ? []
            : SectionEnds(job.GlobalOptions)
                .ConvertAll(end => Overlay(job.GlobalOptions.Take(end).Concat(job.OwnOptions)));
        if (readings.Count < 2)
        {
            return Overlay(job.GlobalOptions.Concat(job.OwnOptions));
        }

        var fitting = readings.FindAll(options => FioOptions.FitsFigures(job with { Options = options }));
        readings = fitting.Count > 0 ? fitting : readings;
        return readings[^1]
            .ToDictionary(
                option => option.Key,
                option =>
                    readings.TrueForAll(other => other.GetValueOrDefault(option.Key) == option.Value)
                        ? option.Value
                        : Unknown
            );
    }

    // A name that comes again starts another section.
    private static List<int> SectionEnds(IReadOnlyList<(string Name, string Value)> options)
    {
        var (ends, names) = (new List<int>(), new HashSet<string>());
        for (var at = 0; at < options.Count && ends.Count < MostGlobalSections; at++)
        {
            var name = FioOptionText.Name(options[at].Name);
            if (name != "filename" && !names.Add(name))
            {
                ends.Add(at);
                names = [name];
            }
        }

        return [.. ends, options.Count];
    }

    private static Dictionary<string, string> Overlay(IEnumerable<(string Name, string Value)> options)
    {
        var values = options.ToLookup(option => FioOptionText.Name(option.Name), option => option.Value);
        var kbBase = values["kb_base"].LastOrDefault();

        // Each filename adds to the job's files. Any other option replaces its earlier value.
        return values.ToDictionary(
            option => option.Key,
            option =>
                option.Key == "filename"
                    ? string.Join(':', option)
                    : FioOptionText.Value(option.Key, option.Last(), kbBase)
        );
    }
}
