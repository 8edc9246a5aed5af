using System.Text.RegularExpressions;
using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform.Processes;

namespace NumaIo.Runner.Measuring;

/// <param name="Engine">The one to run with: fio may have settled on another I/O interface.</param>
public sealed record IdentifiedEngine(IEngine Engine, EngineIdentity Identity);

/// <summary>Asks an engine what it is, before any target is touched.</summary>
public static partial class EngineCheck
{
    private static readonly TimeSpan Timeout = TimeSpan.FromSeconds(30);

    // Older builds miscount CPUs on machines with several groups, and give latencies in other units.
    private static readonly Version OldestDiskSpd = new(2, 0, 21);
    private static readonly Version OldestFio = new(3, 0);

    public static IdentifiedEngine Identify(IEngine engine)
    {
        if (engine is not FioEngine fio)
        {
            var (release, number) = AskVersion(
                engine,
                "-?",
                DiskSpdVersion(),
                OldestDiskSpd,
                "DiskSpd 2.0.21a or newer, from https://github.com/microsoft/diskspd/releases"
            );
            return new((DiskSpdEngine)engine with { Version = number }, new(engine.Kind, release));
        }

        // The interface changes the results, so the fallback is part of the identity.
        var (version, fioNumber) = AskVersion(engine, "--version", FioVersion(), OldestFio, "fio 3 or newer");
        fio = fio with { Version = fioNumber };
        if (Trial(fio, FioEngine.IoUring).ExitCode == 0)
        {
            return new(fio with { IoEngine = FioEngine.IoUring }, new(fio.Kind, version));
        }

        var fallback = Trial(fio, FioEngine.LibAio);
        return fallback.ExitCode == 0
            ? new(fio with { IoEngine = FioEngine.LibAio }, new(fio.Kind, $"{version} ({FioEngine.LibAio})"))
            : throw new NumaIoException(
                "engine-unusable",
                $"'{fio.Executable}' can use neither io_uring nor libaio here. Install a fio built with one of them. {fallback.Stderr}".Trim()
            );
    }

    /// <summary>False for a fio without libnuma, and where Linux has no memory policies. A node that Linux refuses only draws a warning.</summary>
    internal static bool CanPreferNodes(FioEngine fio) =>
        Trial(fio, fio.IoEngine, FioEngine.Preferring(0)).ExitCode == 0;

    private static (string Text, Version Number) AskVersion(
        IEngine engine,
        string option,
        Regex pattern,
        Version oldest,
        string wanted
    )
    {
        var (launch, output) = Run([engine.Executable, option]);
        var match = pattern.Match(Charset.Decode(output.Stdout));
        if (!Version.TryParse(match.Groups["number"].Value, out var number))
        {
            var what = launch.ExitCode is null
                ? $"did not answer {option} within {Display.Time(Timeout.TotalSeconds)}"
                : $"gave no version for {option} (exit code {launch.ExitCode})";
            throw new NumaIoException(
                "engine-unusable",
                $"'{engine.Executable}' {what}. NumaIo needs {wanted}. {launch.Stderr}".Trim()
            );
        }

        var version = match.Groups["version"].Value;
        return number >= oldest
            ? (version, number)
            : throw new NumaIoException(
                "engine-too-old",
                $"'{engine.Executable}' is version {version}. NumaIo needs {wanted}."
            );
    }

    // Containers and hardened kernels often forbid io_uring, which only an attempt reveals.
    private static Launch Trial(FioEngine fio, string ioEngine, params string[] more) =>
        Run([
            fio.Executable,
            "--readonly",
            "--thread",
            "--name=trial",
            $"--ioengine={ioEngine}",
            "--filename=/dev/zero",
            "--allow_file_create=0",
            "--rw=read",
            "--size=4k",
            .. more,
        ]).Launch;

    private static (Launch Launch, LaunchOutput Output) Run(IReadOnlyList<string> command)
    {
        try
        {
            return ChildProcess.Run(command, Timeout, CancellationToken.None);
        }
        catch (NumaIoException error)
        {
            throw new NumaIoException("engine-unusable", error.Message, cause: error);
        }
    }

    [GeneratedRegex(@"version (?<version>(?<number>\d+\.\d+\.\d+)\S*)")]
    private static partial Regex DiskSpdVersion();

    [GeneratedRegex(@"fio-(?<version>(?<number>\d+\.\d+)\S*)")]
    private static partial Regex FioVersion();
}
