using System.Diagnostics;
using System.Globalization;
using System.Text.Json.Nodes;

namespace NumaIo.Benchmarks;

internal sealed record Figure(string What, string Value, string Target, bool Met);

/// <summary>A build of NumaIo with its engine.</summary>
/// <param name="Prefix">What runs a program of that build's OS.</param>
internal sealed record Build(string Name, string[] Prefix, string Executable)
{
    public bool IsWindows => Prefix.Length > 0;

    /// <summary>Campaign keys for many drives. Under Wine a DiskSpd at work fills a core, so the first would starve the rest; on a server each has its own.</summary>
    public string Pacing => IsWindows ? """, "extraArguments": ["-i1", "-j100"]""" : "";

    public string[] Command(params string[] arguments) => [.. Prefix, Executable, .. arguments];
}

/// <summary>A folder to work in, and the means to run programs there.</summary>
internal sealed class Bench(string published) : IDisposable
{
    private readonly string _folder = Directory
        .CreateDirectory(Path.Combine(published, $"work-{Environment.ProcessId}"))
        .FullName;
    private int _campaigns;

    public Build Linux { get; } = new("fio", [], Path.Combine(published, "linux-x64", "numaio"));

    public IEnumerable<Build> Builds =>
        Environment.GetEnvironmentVariable("NUMAIO_DISKSPD") is { Length: > 0 }
            ?
            [
                Linux,
                new(
                    "DiskSpd under Wine",
                    ["env", $"DOTNET_STARTUP_HOOKS=Z:{AppContext.BaseDirectory}NumaIo.WineHook.dll", "wine"],
                    Path.Combine(published, "win-x64", "numaio.exe")
                ),
            ]
            : [Linux];

    public string At(string name) => Path.Combine(_folder, name);

    /// <summary>Files of random data that NumaIo finds already there, so that a command typed by hand can read the same ones.</summary>
    public string[] Files(int count, int mebibytes)
    {
        var data = new byte[mebibytes << 20];
        Random.Shared.NextBytes(data);
        string[] names = [.. Enumerable.Range(1, count).Select(number => $"target-{number}.dat")];
        foreach (var name in names)
        {
            using var file = File.Create(At(name));
            file.Write(data);
            file.Flush(flushToDisk: true);
        }

        return names;
    }

    /// <summary>Writes a campaign that loads all the files at once with one thread each, and gives its name.</summary>
    public string Campaign(string[] files, string more, int queueDepth = 8)
    {
        var name = $"campaign-{++_campaigns}.json";
        File.WriteAllText(
            At(name),
            $$"""
            { "targets": { "files": ["{{string.Join(
                "\", \"",
                files
            )}}"] }, "driveCounts": {{files.Length}}, "oversubscribe": true,
              "workloads": { "threads": 1, "queueDepth": {{queueDepth}} }, {{more}} }
            """
        );
        return name;
    }

    public string NewFolder() => $"out-{++_campaigns}";

    /// <summary>The commands that <c>plan</c> gives for pasting.</summary>
    public List<string[]> ByHand(Build build, string campaign) =>
        [
            .. Json(build.Command("plan", campaign, "--json"))["points"]![0]!["commands"]!
                .AsArray()
                .Select(command => (string[])[.. build.Prefix, .. command!.AsArray().Select(word => (string)word!)]),
        ];

    public Process Start(IReadOnlyList<string> command) =>
        Process.Start(
            new ProcessStartInfo(command[0], command.Skip(1))
            {
                WorkingDirectory = _folder,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            }
        )!;

    public static string Finish(Process process)
    {
        using (process)
        {
            var errors = process.StandardError.ReadToEndAsync();
            var output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            return process.ExitCode == 0
                ? output
                : throw new InvalidOperationException(
                    $"{process.StartInfo.FileName} exited with {process.ExitCode}:\n{errors.Result}"
                );
        }
    }

    public string Run(IReadOnlyList<string> command) => Finish(Start(command));

    public JsonNode Json(IReadOnlyList<string> command) => JsonNode.Parse(Run(command))!;

    /// <summary>Starts them in a loop, as a script does, and waits for all.</summary>
    public void RunAll(IEnumerable<IReadOnlyList<string>> commands) =>
        commands.Select(Start).ToList().ForEach(process => Finish(process));

    public double Seconds(IReadOnlyList<string> command)
    {
        var clock = Stopwatch.StartNew();
        Run(command);
        return clock.Elapsed.TotalSeconds;
    }

    public (double Seconds, double PeakMegabytes) TimeAndPeak(IReadOnlyList<string> command)
    {
        var seconds = Seconds(["time", "-f", "%M", "-o", "peak.txt", .. command]);
        return (seconds, double.Parse(File.ReadAllText(At("peak.txt")), CultureInfo.InvariantCulture) * 1024 / 1e6);
    }

    public static double Median(IEnumerable<double> values) => MathNet.Numerics.Statistics.Statistics.Median(values);

    public void Dispose() => Directory.Delete(_folder, recursive: true);
}
