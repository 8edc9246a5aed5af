using System.Text.RegularExpressions;
using NumaIo.Model;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Store;

namespace NumaIo.Import;

/// <param name="Point">The id of the run's point; null when the run cannot be part of one.</param>
/// <param name="Added">False when the folder already had the run, or cannot take it.</param>
public sealed record Filing(string? Point, bool Added);

/// <summary>Adds runs to a results folder, each only once.</summary>
public sealed partial class FolderImport : IDisposable
{
    private readonly ResultsWriter _results;
    private readonly List<Boot> _boots;
    private readonly List<RunStep> _steps;
    private readonly ImportedPoints _points;

    private FolderImport(ResultsFolder folder, ResultsWriter results)
    {
        _results = results;
        var record = results.Read();
        (_boots, _steps) = ([.. record.Boots], [.. record.Runs]);
        _points = new(new KeptOptions(folder, _steps));
        _steps.ForEach(step => _points.Remember(step.Point, record.BootOf(step)));
    }

    /// <summary>A profile's name as point ids have it.</summary>
    public static string? ProfileName(string? text) =>
        text?.Trim().ToLowerInvariant() switch
        {
            null => null,
            var name when name != PointId.NoProfile && PlainName().IsMatch(name) => name,
            _ => throw new NumaIoException(
                "bad-arguments",
                $"'{text}' cannot name a NUMA profile. Use letters, digits, dots, hyphens and underscores, as in nps4."
            ),
        };

    public static FolderImport Open(ResultsFolder folder)
    {
        if (folder.HasCampaign && folder.Read() is { Manifest.Imported: false } record)
        {
            throw new NumaIoException(
                "import-refused",
                record.ManifestDamage is { } damage
                    ? $"Cannot import into {folder.Root}, because {damage.Path} cannot be trusted: {damage.Reason}. Name a new folder with --out."
                    : $"{folder.Root} holds runs that NumaIo measured, and imported runs are not mixed with those. Name a new folder with --out, then use numaio compare."
            );
        }

        var results = folder.Lock();
        try
        {
            if (!folder.HasCampaign)
            {
                results.WriteManifest(
                    new Manifest
                    {
                        ToolVersion = Product.Version,
                        CreatedAt = DateTimeOffset.UtcNow,
                        Imported = true,
                        Campaign = new()
                        {
                            Name = Path.GetFileName(folder.Root),
                            Workloads = [],
                            Placements = [],
                            WarmupSeconds = 0,
                            DurationSeconds = 0,
                            Repeats = 0,
                        },
                    }
                );
            }

            return new(folder, results);
        }
        catch
        {
            results.Dispose();
            throw;
        }
    }

    public IReadOnlyList<Filing> Add(IReadOnlyList<RunGroup> groups, string? numaProfile, List<string> warnings)
    {
        foreach (var group in groups.Where(group => group.Runs.Count > 1))
        {
            ThrowIfPartlyThere(group);
        }

        foreach (var group in groups.Where(group => group.Runs.Any(run => run.Drives.Count > 0)))
        {
            _points.Expect(group.Workload);
        }

        _results.Begin();
        var filings = groups.Select(group => Add(group, numaProfile, warnings)).ToList();
        _results.End(CampaignState.Complete, _steps.Count);
        return filings;
    }

    public CampaignRecord Read() => _results.Read();

    public void Dispose() => _results.Dispose();

    private Filing Add(RunGroup group, string? numaProfile, List<string> warnings)
    {
        if (
            group.Runs.All(run => run.Drives.Count == 0)
            || (group.Failure is null && (group.Total is null || group.Runs.Any(run => run.Drives.Count == 0)))
        )
        {
            warnings.Add(
                $"{group.Name}: not added to the folder, because a point needs the names of its targets and their total IOPS."
            );
            return new(null, false);
        }

        if (Holder(group.Runs.First(run => run.Drives.Count > 0).Source) is { } earlier)
        {
            if (numaProfile is not null && earlier.Point.NumaProfile != numaProfile)
            {
                warnings.Add(
                    $"{group.Name}: already in the folder as {earlier.Point.Id}, and left so. To give it another NUMA profile, import into a new folder."
                );
            }

            return new(earlier.Point.Id, false);
        }

        var boot = BootFor(group, numaProfile);
        var point = _points.For(group, boot);
        if (DriveOptions.Telling(group, _steps.Find(step => step.Point.Id == point.Id)) is [_, ..] options)
        {
            return Add(group.With(options), numaProfile, warnings);
        }

        var results = group
            .Runs.SelectMany(run => run.Drives.Select(drive => (drive.Measurement, run.Failure)))
            .Zip(ImportedPoints.Keys(group), (drive, key) => new DriveResult(key, drive.Measurement, drive.Failure))
            .ToList();
        var step = new RunStep
        {
            Boot = boot.Number,
            StartedAt = group.Runs[0].Source.ReportedAt ?? DateTimeOffset.UtcNow,
            Point = point,
            Repeat = _points.RunsOf(point) + 1,
            Failure = group.Failure,
            Drives = [.. point.Drives.Select(drive => results.First(result => result.Key == drive.Target.Key))],
            Cpu = group.CpuWitness.Cpu,
            Latency = group.Latency,
            MixedLatency = group.MixedLatency,
            Imported = new([.. group.Runs.Select(run => run.Source)], group.Total, group.CpuWitness.Source.Cpu),
        };
        _steps.Add(
            _results.Commit(
                step,
                [.. group.Members.Select(member => new LaunchOutput(ImportFiles.Original(member.File, member.Run), []))]
            )
        );
        _points.Remember(point, boot);
        _results.Log($"Imported {group.Name} as {point.Id}.");
        return new(point.Id, true);
    }

    private RunStep? Holder(ImportSource source) =>
        _steps.Find(step =>
            step.Imported?.Sources.Any(known => known.Targets.Count > 0 && known.IsSameRun(source)) == true
        ) ?? _steps.Find(step => step.Imported?.Sources.Any(known => known.IsEarlierReadingOf(source)) == true);

    private void ThrowIfPartlyThere(RunGroup group)
    {
        var named = group.Runs.Where(run => run.Drives.Count > 0).ToList();
        var holders = named.ConvertAll(run => Holder(run.Source));
        if (
            holders.FindIndex(holder => holder is not null) is >= 0 and var at
            && holders.Exists(holder => holder?.Number != holders[at]!.Number)
        )
        {
            throw new NumaIoException(
                "import-refused",
                $"Nothing was imported: {named[at].Name} is already in the folder, in {holders[at]!.Point.Id}, and would count twice. Name a new folder with --out."
            );
        }
    }

    private Boot BootFor(RunGroup group, string? numaProfile)
    {
        var run = group.Runs.MaxBy(one => (one.Machine.Cpus.Count, one.Machine.Host.Name is not null))!;
        var boot = new Boot
        {
            Machine = run.Machine,
            NumaProfile = numaProfile,
            Engine = new(run.Source.Engine, run.EngineVersion),
        };
        var essence = JsonFormat.WriteLine(boot);
        if (
            _boots.Find(known => JsonFormat.WriteLine(known with { Number = 0, SeenAt = default }) == essence) is
            { } same
        )
        {
            return same;
        }

        _boots.Add(_results.Add(boot with { SeenAt = run.Source.ReportedAt ?? default }));
        return _boots[^1];
    }

    [GeneratedRegex(@"\A[a-z0-9][a-z0-9._-]*\z")]
    private static partial Regex PlainName();
}
