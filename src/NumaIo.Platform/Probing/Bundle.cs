using System.IO.Compression;
using System.Text;
using System.Text.Json;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Platform.Probing;

/// <summary>A zip of everything that discovery asked and was told, which replays on any machine.</summary>
public static class Bundle
{
    internal const int MaxUnpackedBytes = 128 << 20;

    private const int CurrentFormat = 1;
    private const string IndexName = "index.json";
    private const int MaxNameLength = 60;

    /// <param name="textFiles">For people to read, by file name. A replay ignores them.</param>
    public static void Write(
        Stream zip,
        OsKind os,
        IReadOnlyDictionary<string, ProbeResult> answers,
        IReadOnlyDictionary<string, string> textFiles
    )
    {
        using var archive = new ZipArchive(zip, ZipArchiveMode.Create, leaveOpen: true);
        List<Entry?> entries = [];
        foreach (var (key, answer) in answers.OrderBy(pair => pair.Key, StringComparer.Ordinal))
        {
            string? file = null;
            if (answer.Data is not null)
            {
                file = FileName(entries.Count, key);
                Add(archive, file, answer.Data);
            }

            entries.Add(new(key, file, answer.ErrorCode, answer.Error));
        }

        Add(archive, IndexName, Encoding.UTF8.GetBytes(JsonFormat.Write(new Contents(CurrentFormat, os, entries))));
        foreach (var (name, text) in textFiles)
        {
            Add(archive, name, Encoding.UTF8.GetBytes(text));
        }
    }

    /// <param name="name">What to call the zip in an error.</param>
    public static (OsKind Os, IProbes Probes) Read(Stream zip, string name)
    {
        try
        {
            using var archive = new ZipArchive(zip, ZipArchiveMode.Read, leaveOpen: true);
            long room = MaxUnpackedBytes;
            var contents = JsonSerializer.Deserialize<Contents>(
                Charset.Decode(Unpack(archive, IndexName, ref room)),
                JsonFormat.Options
            );
            if (contents?.FormatVersion > CurrentFormat)
            {
                throw new NumaIoException(
                    "bundle-too-new",
                    $"{name} is a bundle of format {contents.FormatVersion}, and this NumaIo reads {CurrentFormat}. Use a newer NumaIo."
                );
            }

            if (contents is not { Os: { } os, Answers: { } entries })
            {
                throw new InvalidDataException($"{IndexName} names no operating system or no answers");
            }

            Dictionary<string, ProbeResult> answers = [];
            foreach (var entry in entries)
            {
                var key = entry?.Key ?? throw new InvalidDataException($"an answer in {IndexName} has no key");
                answers[key] = new(
                    entry.File is null ? null : Unpack(archive, entry.File, ref room),
                    entry.ErrorCode,
                    entry.Error
                );
            }

            return (os, new ReplayedProbes(answers));
        }
        catch (Exception failure)
            when (failure is InvalidDataException or JsonException or IOException or ArgumentOutOfRangeException)
        {
            throw new NumaIoException(
                "bad-bundle",
                $"{name} is not a usable bundle: {failure.Message.TrimEnd('.')}. Make one with 'numaio doctor --bundle FILE'.",
                cause: failure
            );
        }
    }

    // The number keeps names apart; the end of the key tells a reader what the file is.
    private static string FileName(int number, string key) =>
        $"raw/{number:D5}-{string.Concat(key.TakeLast(MaxNameLength).Select(letter => char.IsAsciiLetterOrDigit(letter) ? letter : '-'))}.bin";

    private static void Add(ZipArchive archive, string name, byte[] data)
    {
        using var stream = archive.CreateEntry(name).Open();
        stream.Write(data);
    }

    private static byte[] Unpack(ZipArchive archive, string name, ref long room)
    {
        var entry = archive.GetEntry(name) ?? throw new InvalidDataException($"it has no {name}");
        if (entry.Length < 0 || entry.Length > room)
        {
            throw new InvalidDataException($"it unpacks to more than {Display.Size(MaxUnpackedBytes)}");
        }

        room -= entry.Length;
        var data = new byte[entry.Length];
        using var stream = entry.Open();
        stream.ReadExactly(data);
        return data;
    }

    private sealed record Contents(int FormatVersion, OsKind? Os, IReadOnlyList<Entry?>? Answers);

    private sealed record Entry(string? Key, string? File, int ErrorCode, string? Error);
}
