using System.Text.Json;
using NumaIo.Model;
using NumaIo.Model.Results;

namespace NumaIo.Store;

/// <summary>Reads a whole results folder. A file that cannot be trusted is named and left out, and the rest is still read.</summary>
internal sealed class RecordReader(ResultsFolder folder)
{
    private readonly List<DamagedFile> _damaged = [];
    private readonly List<DamagedFile> _lostWork = [];

    public CampaignRecord Read(bool running)
    {
        if (!folder.HasCampaign && Layout.Numbered(folder.At(Layout.Steps)).Count == 0)
        {
            throw new NumaIoException(
                "results-not-found",
                Directory.Exists(folder.Root)
                    ? $"{folder.Root} is not a results folder: it has no {Layout.Manifest}. Name the folder that was given to run or import as --out."
                    : $"There is no folder {folder.Root}. Name the folder that was given to run or import as --out."
            );
        }

        ThrowIfNewer();
        var manifest = ReadFile<Manifest>(folder.At(Layout.Manifest));
        var status =
            !running && File.Exists(folder.At(Layout.Status)) ? ReadFile<FolderStatus>(folder.At(Layout.Status)) : null;
        var boots = Layout
            .Numbered(folder.At(Layout.Boots))
            .Select(path => ReadFile<Boot>(path))
            .OfType<Boot>()
            .ToList();
        var steps = ReadSteps(status);
        var state = status is null || status.Steps > steps.Count ? CampaignState.Interrupted : status.State;

        // A loss makes a campaign interrupted. If it is complete all the same, a later run did the lost work again.
        var superseded = state == CampaignState.Complete && manifest is { Imported: false } ? _lostWork : [];
        return new CampaignRecord
        {
            Manifest = manifest
                ?? new()
                {
                    Campaign = new() { Name = Path.GetFileName(folder.Root), Workloads = [] },
                },
            State = running ? CampaignState.Running : state,
            FinishedAt = status?.State == CampaignState.Complete ? status.At : null,
            Note = status?.Note,
            Boots = boots,
            Steps = steps,
            Damaged = [.. _damaged.Except(superseded)],
            Superseded = superseded,
            ManifestDamage = manifest is null ? _damaged[0] : null,
        };
    }

    private List<Step> ReadSteps(FolderStatus? status)
    {
        var steps = new List<Step>();
        var folders = Layout.Numbered(folder.At(Layout.Steps));
        foreach (var path in folders)
        {
            if (!Layout.StepKinds.TryGetValue(Path.GetFileName(path).Split('-', 2)[^1], out var kind))
            {
                Damage(path, "it is not a kind of step that this version knows");
            }
            else if (ReadFile<Step>(Path.Combine(path, Layout.StepRecord), kind) is { } step)
            {
                if (Layout.StepFolder(step) == Path.GetFileName(path))
                {
                    steps.Add(step);
                }
                else
                {
                    Damage(path, $"it is a copy of step {step.Number}");
                }
            }
            else if (kind != typeof(BiosStep))
            {
                _lostWork.Add(_damaged[^1]);
            }
        }

        if (status?.Steps > folders.Count)
        {
            Damage(
                folder.At(Layout.Steps),
                $"it had {status.Steps} steps when the campaign stopped, and has {folders.Count} now"
            );
        }

        return steps;
    }

    // Asked before the checksum, which a later format is free to change.
    private void ThrowIfNewer()
    {
        var format = 0;
        try
        {
            using var manifest = JsonDocument.Parse(SealedJson.ReadUtf8(folder.At(Layout.Manifest)));
            format = manifest.RootElement.GetProperty("formatVersion").GetInt32();
        }
        catch (Exception failure)
            when (IsDamage(failure)
                || failure is JsonException or KeyNotFoundException or InvalidOperationException or FormatException
            )
        {
            // Reading it properly says what is wrong with it.
        }

        if (format > Manifest.NewestFormat)
        {
            throw new NumaIoException(
                "format-too-new",
                $"{folder.At(Layout.Manifest)} has formatVersion {format}, and this NumaIo knows up to {Manifest.NewestFormat}. Open it with a newer NumaIo."
            );
        }
    }

    private T? ReadFile<T>(string path, Type? type = null)
        where T : class
    {
        try
        {
            return (T)SealedJson.Read(path, type ?? typeof(T));
        }
        catch (Exception failure) when (IsDamage(failure))
        {
            Damage(
                path,
                failure is FileNotFoundException or DirectoryNotFoundException
                    ? "it is missing"
                    : failure.Message.TrimEnd('.')
            );
            return null;
        }
    }

    private static bool IsDamage(Exception failure) =>
        failure is InvalidDataException or IOException or UnauthorizedAccessException;

    private void Damage(string path, string reason) =>
        _damaged.Add(new(Path.GetRelativePath(folder.Root, path).Replace('\\', '/'), reason));
}
