using System.Globalization;
using System.IO.Compression;
using System.Text;
using System.Text.Json;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform;

namespace NumaIo.Store;

/// <summary>The one writer of a results folder. It holds the folder's lock until disposed.</summary>
public sealed class ResultsWriter : IDisposable
{
    public const string GoneId = "folder-gone";

    private readonly IDisposable _lock;
    private readonly bool _lockShows;
    private bool _hasManifest;
    private int _lastStep;

    internal ResultsWriter(ResultsFolder folder, IDisposable heldLock)
    {
        Folder = folder;
        _lock = heldLock;
        _lockShows = folder.IsRunning;
        _hasManifest = folder.HasCampaign;
        _lastStep = LastNumber(Layout.Steps);
        File.Delete(folder.At(Layout.StopRequest));
    }

    public ResultsFolder Folder { get; }

    /// <summary>
    /// Whether the path no longer leads to the folder that was locked. On Linux the lock goes with a renamed folder.
    /// Windows refuses the rename, but lets all except the lock be deleted. Some network file systems show no locks.
    /// </summary>
    public bool IsGone => (_hasManifest && !Folder.HasCampaign) || (_lockShows && !Folder.IsRunning);

    public void ThrowIfGone()
    {
        if (IsGone)
        {
            throw new NumaIoException(
                GoneId,
                $"The results folder {Folder.Root} was renamed, moved or removed while NumaIo was writing to it, so NumaIo stopped. If it was moved, its finished runs are safe: run the same command with its new path as --out.",
                ExitCode.Failed
            );
        }
    }

    /// <summary>The folder as the last writer left it.</summary>
    public CampaignRecord Read()
    {
        ThrowIfGone();
        return new RecordReader(Folder).Read(running: false);
    }

    public void WriteManifest(Manifest manifest)
    {
        Replace(
            SealedJson.Seal(
                manifest with
                {
                    FormatVersion = Math.Max(manifest.FormatVersion, manifest.Campaign.LeastFormat()),
                }
            ),
            Layout.Manifest
        );
        _hasManifest = true;
    }

    public Boot Add(Boot boot)
    {
        var numbered = boot with { Number = LastNumber(Layout.Boots) + 1 };
        Writing(() => Directory.CreateDirectory(Folder.At(Layout.Boots)));
        Replace(SealedJson.Seal(numbered), Layout.Boots, Layout.BootFile(numbered.Number));
        return numbered;
    }

    /// <summary>Numbers a step and commits it with its processes' output, whole or not at all.</summary>
    public T Commit<T>(T step, IReadOnlyList<LaunchOutput> outputs)
        where T : Step
    {
        var numbered = (T)((Step)step with { Number = _lastStep + 1 });
        var unfinished = Folder.At(Layout.Steps, "next" + Layout.Unfinished);
        Writing(() =>
        {
            RaiseFormat(step.LeastFormat());
            DeleteFolder(unfinished);
            try
            {
                Directory.CreateDirectory(unfinished);
                WriteOutputs(unfinished, outputs, packed: step is RunStep { Part: not null });
                DurableFile.Write(
                    Path.Combine(unfinished, Layout.StepRecord),
                    SealedJson.Seal(numbered, indented: false)
                );
                DurableFile.CommitFolder(unfinished, Folder.At(Layout.Steps, Layout.StepFolder(numbered)));
            }
            finally
            {
                DeleteFolder(unfinished);
            }
        });
        _lastStep++;
        return numbered;
    }

    /// <summary>Copies a raw trace in, under the number that the next step will get.</summary>
    public string KeepTrace(string file)
    {
        ThrowIfGone();
        Directory.CreateDirectory(Folder.At(Layout.Traces));
        var kept = Folder.At(Layout.Traces, $"numaio-{_lastStep + 1:000000}{Path.GetExtension(file)}");
        try
        {
            File.Copy(file, kept, overwrite: true);
            return kept;
        }
        catch (IOException)
        {
            // Half a trace would keep a full disk full, and the step could not be committed.
            File.Delete(kept);
            throw;
        }
    }

    /// <summary>Work is about to start: until <see cref="End"/>, a folder without a writer reads as interrupted.</summary>
    public void Begin() => Writing(() => File.Delete(Folder.At(Layout.Status)));

    /// <param name="steps">How many steps the campaign has that can be read.</param>
    /// <param name="note">What the user should know or do next.</param>
    public void End(CampaignState state, int steps, string? note = null)
    {
        Replace(SealedJson.Seal(new FolderStatus(state, DateTimeOffset.UtcNow, steps, note)), Layout.Status);
        RemoveProgress();
    }

    public void RemoveProgress() => BestEffort(() => File.Delete(Folder.At(Layout.Progress)));

    public void WriteScratch(ScratchLedger ledger)
    {
        if (ledger.Files.Count > 0)
        {
            Replace(SealedJson.Seal(ledger), Layout.Scratch);
        }
        else
        {
            BestEffort(() => File.Delete(Folder.At(Layout.Scratch)));
        }
    }

    /// <summary>Live figures are not flushed, since the folder may lie on a drive that is being measured.</summary>
    public void WriteProgress(Progress progress) =>
        BestEffort(() =>
            DurableFile.Replace(
                Folder.At(Layout.Progress),
                JsonSerializer.SerializeToUtf8Bytes(progress, JsonFormat.Options),
                flush: progress.LiveIops is null
            )
        );

    public void Log(string message) =>
        BestEffort(() =>
        {
            var line =
                $"{DateTimeOffset.UtcNow.ToString("u", CultureInfo.InvariantCulture)} {message}{Environment.NewLine}";
            using var log = new FileStream(
                Folder.LogPath,
                FileMode.Append,
                FileAccess.Write,
                FileShare.ReadWrite,
                bufferSize: 0
            );
            FileSizeLimit.Write(log, Encoding.UTF8.GetBytes(line));
        });

    public void Dispose()
    {
        BestEffort(() => File.Delete(Folder.At(Layout.StopRequest)));
        _lock.Dispose();
    }

    // Side by side, because each flush waits for the disk and a run of 24 drives has 24 reports.
    private static void WriteOutputs(string folder, IReadOnlyList<LaunchOutput> outputs, bool packed)
    {
        var files = outputs
            .SelectMany(
                (output, position) =>
                    new[] { ($"{position + 1}.stdout", output.Stdout), ($"{position + 1}.stderr", output.Stderr) }
            )
            .Where(file => file.Item2.Length > 0);
        try
        {
            Parallel.ForEach(files, file =>
            {
                var (name, bytes) = packed ? (file.Item1 + ".gz", Gzip(file.Item2)) : file;
                DurableFile.Write(Path.Combine(folder, name), bytes);
            });
        }
        catch (AggregateException failures) when (failures.InnerException is IOException or UnauthorizedAccessException)
        {
            throw new IOException(failures.InnerException.Message, failures);
        }
    }

    // DiskSpd's reports of a 72-hour soak of 24 drives come to over 10 GB.
    private static byte[] Gzip(byte[] bytes)
    {
        using var packed = new MemoryStream();
        using (var gzip = new GZipStream(packed, CompressionLevel.Fastest))
        {
            gzip.Write(bytes);
        }

        return packed.ToArray();
    }

    private static void DeleteFolder(string path)
    {
        if (Directory.Exists(path))
        {
            Directory.Delete(path, recursive: true);
        }
    }

    // The log and the progress file are conveniences. Losing a line must not cost a measurement.
    private void BestEffort(Action write)
    {
        try
        {
            if (!IsGone)
            {
                write();
            }
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException) { }
    }

    // Before the step, so that an older NumaIo refuses the folder and never finds the step in it.
    private void RaiseFormat(int least)
    {
        if (
            least > 1
            && SealedJson.Read(Folder.At(Layout.Manifest), typeof(Manifest)) is Manifest manifest
            && manifest.FormatVersion < least
        )
        {
            WriteManifest(manifest with { FormatVersion = least });
        }
    }

    private int LastNumber(string folder) => Layout.Numbered(Folder.At(folder)).Max(Layout.NumberOf) ?? 0;

    private void Replace(byte[] bytes, params string[] parts) =>
        Writing(() => DurableFile.Replace(Folder.At(parts), bytes));

    private void Writing(Action write)
    {
        ThrowIfGone();
        try
        {
            write();
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException or InvalidDataException)
        {
            ThrowIfGone();
            throw new NumaIoException(
                "folder-unwritable",
                $"Cannot write to {Folder.Root}: {failure.Message.TrimEnd('.')}. Finished runs are safe. Free some space there or fix the folder, then run the same command again.",
                ExitCode.Failed,
                failure
            );
        }
    }
}
