using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Hwloc;
using NumaIo.Platform.Probing;
using NumaIo.Runner.Requests;

namespace NumaIo.Cli.Inputs;

/// <param name="Folder">What relative paths in it start from.</param>
internal sealed record InputFile(string Name, byte[] Bytes, string Folder);

/// <summary>Finds the files that users name: by path, or a built-in profile by bare name.</summary>
internal static class InputFiles
{
    private const int MostBytes = 256 << 20;

    /// <summary>A file wins over a built-in of the same name.</summary>
    public static InputFile Find(string pathOrName, string builtInFolder, string what)
    {
        if (File.Exists(pathOrName))
        {
            return new(pathOrName, Read(pathOrName), Path.GetDirectoryName(Path.GetFullPath(pathOrName))!);
        }

        if (BuiltInProfiles.Find(builtInFolder, pathOrName) is { } builtIn)
        {
            return new(pathOrName.ToLowerInvariant(), builtIn, Environment.CurrentDirectory);
        }

        var names = BuiltInProfiles.Names(builtInFolder);
        var nearest = File.Exists(pathOrName + ".json") ? pathOrName + ".json" : Suggestions.Nearest(pathOrName, names);
        throw new NumaIoException(
            "file-not-found",
            $"'{pathOrName}' is {(Directory.Exists(pathOrName) ? "a folder, not" : "neither")} a file {(Directory.Exists(pathOrName) ? "or" : "nor")} a built-in {what}. "
                + $"{(nearest is null ? "" : $"Did you mean '{nearest}'? ")}Built in: {string.Join(", ", names)}."
        );
    }

    /// <summary>Reads to the end, since a pipe has no length, and lets the program that is writing the file keep it open.</summary>
    public static byte[] Read(string path)
    {
        try
        {
            using var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0);
            var length = file.CanSeek ? file.Length : 0;
            using var bytes = new MemoryStream((int)Math.Min(length, 1 << 20));
            var chunk = new byte[1 << 16];
            for (
                int count;
                length <= MostBytes && (count = file.Read(chunk)) > 0;
                length = Math.Max(length, bytes.Length)
            )
            {
                bytes.Write(chunk, 0, count);
            }

            return length <= MostBytes
                ? bytes.ToArray()
                : throw new NumaIoException(
                    "file-too-large",
                    $"{path} is over {Display.Size(MostBytes)}, far more than any file that NumaIo reads. Check the path."
                );
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException or ArgumentException)
        {
            throw failure is FileNotFoundException or DirectoryNotFoundException or ArgumentException
                ? new NumaIoException("file-not-found", $"There is no file '{path}'. Check the path.")
                : new NumaIoException(
                    "file-unreadable",
                    $"Cannot read {path}: {(Directory.Exists(path) ? "it is a folder. Name a file." : failure.Message)}"
                );
        }
    }

    /// <summary>A machine file, an hwloc export or a bundle, told apart by their content.</summary>
    public static NamedMachine Machine(string pathOrName)
    {
        var file = Find(pathOrName, BuiltInProfiles.Machines, "machine");
        return new(Path.GetFileName(file.Name), ReadMachine(file));
    }

    private static Machine ReadMachine(InputFile file)
    {
        if (file.Bytes is [(byte)'P', (byte)'K', ..])
        {
            var (os, probes) = Bundle.Read(new MemoryStream(file.Bytes), file.Name);
            return Hosts.Discover(os, probes);
        }

        var text = Charset.Decode(file.Bytes);
        return text.AsSpan().TrimStart() is ['<', not '\0', ..]
            ? HwlocReader.Read(text, file.Name)
            : MachineReader.Read(file.Bytes, file.Name);
    }
}
