using System.Text;
using System.Text.Json;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform;
using NumaIo.Platform.Hosting;

namespace NumaIo.Store;

/// <summary>A results folder as anyone may use it, even while a campaign writes to it.</summary>
public sealed class ResultsFolder(string path)
{
    public string Root { get; } = Path.TrimEndingDirectorySeparator(Path.GetFullPath(path));

    public string ReportPath => At(Layout.Report);

    public string? ExistingReport => File.Exists(ReportPath) ? ReportPath : null;

    public string LogPath => At(Layout.Log);

    public bool HasCampaign => File.Exists(At(Layout.Manifest));

    public bool IsRunning => FileLock.IsHeld(At(Layout.Lock));

    public bool StopRequested => File.Exists(At(Layout.StopRequest));

    /// <summary>Whether the report was written after the campaign last ended.</summary>
    public bool HasCurrentReport =>
        File.Exists(ReportPath) && File.GetLastWriteTimeUtc(ReportPath) >= File.GetLastWriteTimeUtc(At(Layout.Status));

    public CampaignRecord Read() => new RecordReader(this).Read(IsRunning);

    /// <summary>Null when there is none, or it is damaged.</summary>
    public Manifest? ReadManifest() => Optional(() => (Manifest)SealedJson.Read(At(Layout.Manifest), typeof(Manifest)));

    /// <summary>The scratch files that a campaign here created and has not yet removed.</summary>
    public ScratchLedger ReadScratch() =>
        Optional(() => (ScratchLedger)SealedJson.Read(At(Layout.Scratch), typeof(ScratchLedger)))?.FollowedInto(Root)
        ?? new([]);

    /// <summary>What the campaign was last doing.</summary>
    public Progress? ReadProgress() =>
        Optional(() => JsonSerializer.Deserialize<Progress>(DurableFile.Read(At(Layout.Progress)), JsonFormat.Options));

    /// <summary>What a step kept of a launch's standard output, counted from 0. Null when it is gone.</summary>
    public string? OutputPath(Step step, int position) =>
        At(Layout.Steps, Layout.StepFolder(step), $"{position + 1}.stdout") is var file && File.Exists(file)
            ? file
            : null;

    public void RequestStop() => File.WriteAllBytes(At(Layout.StopRequest), []);

    public void WriteReport(string html) => DurableFile.Replace(ReportPath, Encoding.UTF8.GetBytes(html));

    /// <summary>Makes this process the folder's only writer, creating the folder if need be.</summary>
    public ResultsWriter Lock()
    {
        ThrowIfTaken();
        try
        {
            Directory.CreateDirectory(Root);
            return new ResultsWriter(this, FileLock.TryTake(At(Layout.Lock)) ?? throw Busy());
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            throw Unwritable(failure.Message, failure);
        }
    }

    /// <summary>Refuses as <see cref="Lock"/> would, and writes nothing.</summary>
    public void ThrowIfUnavailable()
    {
        ThrowIfTaken();
        if (IsRunning)
        {
            throw Busy();
        }

        if (FolderRights.WhyUnwritable(Root) is { } reason)
        {
            throw Unwritable(reason);
        }
    }

    internal string At(params string[] parts) => Path.Combine([Root, .. parts]);

    private static T? Optional<T>(Func<T?> read)
        where T : class
    {
        try
        {
            return read();
        }
        catch (Exception failure)
            when (failure is IOException or UnauthorizedAccessException or InvalidDataException or JsonException)
        {
            return null;
        }
    }

    private NumaIoException Busy() =>
        new(
            "folder-busy",
            $"Another NumaIo is writing to {Root}. Wait for it, or end it with: numaio stop {OsConventions.Shell.Quote(Root)}"
        );

    private NumaIoException Unwritable(string reason, Exception? cause = null) =>
        new(
            "folder-unwritable",
            $"Cannot write to {Root}: {reason} Choose a folder that you can write to.",
            cause: cause
        );

    private void ThrowIfTaken()
    {
        if (File.Exists(Root))
        {
            throw new NumaIoException("folder-taken", $"{Root} is a file. Name a new or empty folder for the results.");
        }

        if (!HasCampaign && Layout.Claimed.FirstOrDefault(name => Path.Exists(At(name))) is { } clash)
        {
            throw new NumaIoException(
                "folder-taken",
                $"{Root} has no {Layout.Manifest}, but holds a {clash} that NumaIo would overwrite. Name a new or empty folder for the results."
            );
        }
    }
}
