using System.Security.Cryptography;
using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Locating;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform;
using NumaIo.Runner.Collectors;
using NumaIo.Runner.Safety;

namespace NumaIo.Runner.Measuring;

/// <summary>Finds the engine for doctor. DiskSpd also reads a file of NumaIo's own for a second, to give its view of the machine.</summary>
public static class EngineTrial
{
    private const int FileBytes = 4 << 20;

    /// <param name="keep">Receives DiskSpd's report.</param>
    public static EngineView Run(IHost host, string? enginePath, Action<string> keep, CancellationToken cancel)
    {
        IdentifiedEngine found;
        try
        {
            found = EngineCheck.Identify(EngineLocator.Find(OsConventions.Engine, enginePath));
        }
        catch (NumaIoException problem)
        {
            return new() { Problem = problem.Message };
        }

        var view = new EngineView { Identity = found.Identity, Executable = found.Engine.Executable };
        if (found.Engine.Kind != EngineKind.Diskspd)
        {
            return view;
        }

        view = view with { Is32Bit = ProgramFile.Is32Bit(found.Engine.Executable) };
        try
        {
            using var alone = MachineLock.Take("running doctor");
            var outcome = ReadOwnFile(host, found.Engine, cancel);
            var report = outcome.Outputs is [var output] ? Charset.Decode(output.Stdout) : "";
            keep(report);
            return view with
            {
                TrialFailure = outcome.Failure,
                Topology = DiskSpdTopology.Read(report),
                OurCpu = outcome.Cpu,
                EngineCpu = outcome.EngineCpu,
            };
        }
        catch (NumaIoException refusal)
        {
            return view with { TrialSkipped = refusal.Message };
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return view with
            {
                TrialSkipped =
                    $"Cannot use a file in {Path.GetTempPath()}: {failure.Message} Point TEMP at a folder that you can write to.",
            };
        }
    }

    private static LoadOutcome ReadOwnFile(IHost host, IEngine engine, CancellationToken cancel)
    {
        var folder = Directory.CreateTempSubdirectory("numaio-doctor-");
        try
        {
            var path = Path.Combine(folder.FullName, "trial.dat");
            File.WriteAllBytes(path, RandomNumberGenerator.GetBytes(FileBytes));
            var load = new Load
            {
                Workload = new()
                {
                    Name = "doctor",
                    Threads = 1,
                    QueueDepth = 8,
                },
                Drives =
                [
                    new(
                        new()
                        {
                            Kind = TargetKind.File,
                            Path = path,
                            SizeBytes = FileBytes,
                        },
                        [],
                        Locality.Unknown
                    ),
                ],
                WarmupSeconds = 1,
                DurationSeconds = 1,
                Seed = 1,
            };
            // Doctor reports CPU times that are unknown.
            var collectors = new CollectorList([new CpuCollector(host)], warn: _ => { });
            return collectors.Around(() =>
                new LoadRunner(host, engine, collectors: collectors).Run(load, () => { }, cancel)
            );
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
