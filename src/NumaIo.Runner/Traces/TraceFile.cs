using NumaIo.Model;
using NumaIo.Model.Traces;
using NumaIo.Platform;
using NumaIo.Platform.Processes;
using NumaIo.Tracing;
using NumaIo.Tracing.Etl;
using NumaIo.Tracing.Perf;

namespace NumaIo.Runner.Traces;

/// <summary>Reads an ETL file, a perf recording or the text of <c>perf script</c>, which it tells apart by content.</summary>
public static class TraceFile
{
    private const int SniffedBytes = 256 << 10;

    private enum Kind
    {
        Empty,
        Archive,
        Unrelated,
        Etl,
        PerfRecording,
        PerfText,
    }

    /// <summary>True for every file that <see cref="Read"/> accepts, under any name or link.</summary>
    public static bool IsTrace(string path) =>
        File.Exists(path) && KindOf(path) is Kind.Etl or Kind.PerfRecording or Kind.PerfText;

    /// <exception cref="NumaIoException">It gives no profile. The message starts with the path.</exception>
    public static CpuProfile Read(string path, TimeRange? range = null, CancellationToken cancel = default)
    {
        if (!File.Exists(path))
        {
            var problem = Directory.Exists(path) ? "is a folder" : "does not exist";
            throw new NumaIoException("file-not-found", $"'{path}' {problem}. Name an ETL file or a perf recording.");
        }

        try
        {
            return KindOf(path) switch
            {
                Kind.Etl => ReadEtl(path, range),
                Kind.PerfRecording => ReadRecording(path, range, cancel),
                Kind.PerfText => ReadText(Open(path), range),
                Kind.Empty => throw TraceErrors.Unreadable(
                    "It is empty, or no ordinary file. Stop the recording, then name the file that it wrote."
                ),
                Kind.Archive => throw TraceErrors.Unreadable(
                    "It is a zip or another archive. Unpack it, and name the trace inside."
                ),
                _ => throw TraceErrors.Unreadable(
                    "It is not an ETL file, a perf recording or the text of 'perf script'. Name the file that wpr, xperf, PerfView or perf wrote."
                ),
            };
        }
        catch (NumaIoException failure)
        {
            throw new NumaIoException(failure.Id, $"{path}: {failure.Message}", failure.ExitCode, failure);
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            throw new NumaIoException("file-unreadable", $"Cannot read {path}: {failure.Message}", cause: failure);
        }
    }

    private static Kind KindOf(string path)
    {
        // A pipe has no length, and opening one would wait for its writer.
        if (
            (File.ResolveLinkTarget(Path.GetFullPath(path), returnFinalTarget: true) ?? new FileInfo(path))
            is not FileInfo { Exists: true, Length: > 0 }
        )
        {
            return Kind.Empty;
        }

        using var file = Open(path);
        var start = new BinaryReader(file).ReadBytes(SniffedBytes);
        if (EtlReader.Recognises(start))
        {
            return Kind.Etl;
        }

        if (start.AsSpan().StartsWith("PERFILE2"u8))
        {
            return Kind.PerfRecording;
        }

        if (start is [0x50, 0x4B, 3, 4, ..] or [0x37, 0x7A, 0xBC, 0xAF, ..] or [0x1F, 0x8B, ..])
        {
            return Kind.Archive;
        }

        using var text = new StreamReader(new MemoryStream(start));
        return PerfScriptReader.Recognises(text.ReadToEnd()) ? Kind.PerfText : Kind.Unrelated;
    }

    private static FileStream Open(string path) =>
        new(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0);

    private static CpuProfile ReadEtl(string path, TimeRange? range)
    {
        using var file = Open(path);
        return EtlReader.Read(file, range);
    }

    private static CpuProfile ReadText(Stream stream, TimeRange? range)
    {
        using var text = new StreamReader(stream, bufferSize: 64 << 10);
        return PerfScriptReader.Read(text, range);
    }

    private static CpuProfile ReadRecording(string path, TimeRange? range, CancellationToken cancel)
    {
        var perf = SearchPath.Find("perf")
            ?? throw new NumaIoException(
                "perf-missing",
                "It is a perf recording, and perf is not on the PATH. Install it (linux-perf on Debian), or save the output of 'perf script --header --show-mmap-events' where it was recorded, and name that file."
            );

        // perf can loop on a damaged file. It normally reads a hundred times as fast as this allows.
        using var patience = CancellationTokenSource.CreateLinkedTokenSource(cancel);
        using (var file = Open(path))
        {
            patience.CancelAfter(TimeSpan.FromSeconds(120 + (file.Length / 100_000)));
        }

        // Without this variable, perf asks no symbol server.
        var offline = new Dictionary<string, string?> { ["DEBUGINFOD_URLS"] = null };
        using var child = ChildProcess.StartStreaming(
            PerfScriptReader.Command(perf, Path.GetFullPath(path)),
            offline,
            out var output
        );
        using var killer = patience.Token.Register(child.Kill);
        try
        {
            var profile = ReadText(output, range);
            const string Stopped =
                "perf stopped before the end of the recording, so only its start is counted. Copy or record it again.";
            return Failure(child, cancel) is null
                ? profile
                : profile with
                {
                    Warnings = [Stopped, .. profile.Warnings],
                };
        }
        catch (NumaIoException none) when (none.Id == "trace-no-samples")
        {
            if (Failure(child, cancel) is { } reason)
            {
                throw TraceErrors.Unreadable($"perf cannot read it. Copy or record it again. {reason}".TrimEnd());
            }

            throw;
        }
    }

    /// <summary>What perf said, if it failed.</summary>
    private static string? Failure(ChildProcess perf, CancellationToken cancel)
    {
        ChildProcess.WaitForAll([perf], TimeSpan.FromSeconds(30), cancel);
        var (launch, _) = perf.Finish();
        return launch.ExitCode == 0 ? null : launch.Stderr;
    }
}
