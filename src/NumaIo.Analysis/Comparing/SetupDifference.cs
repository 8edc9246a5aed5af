using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using NumaIo.Analysis.Doctor;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Comparing;

/// <summary>One way in which two set-ups differ. What either folder does not know is not a difference.</summary>
public sealed partial record SetupDifference(string What, string Base, string New)
{
    internal static List<SetupDifference> Between(CampaignAnalysis before, CampaignAnalysis after)
    {
        static ILookup<string, string> Known(CampaignAnalysis side) =>
            Facts(side)
                .Where(fact => !string.IsNullOrWhiteSpace(fact.Value))
                .Distinct()
                .ToLookup(fact => fact.What, fact => fact.Value!);
        static string Join(IEnumerable<string> values) => string.Join(", ", values.Order(StringComparer.Ordinal));
        var now = Known(after);
        return
        [
            .. Known(before)
                .Where(fact => now.Contains(fact.Key))
                .Select(fact => new SetupDifference(fact.Key, Join(fact), Join(now[fact.Key])))
                .Where(fact => fact.Base != fact.New),
        ];
    }

    private static IEnumerable<(string What, string? Value)> Facts(CampaignAnalysis analysis)
    {
        var record = analysis.Record;
        var measured = record.Manifest.Imported || record.ManifestDamage is not null ? null : record.Campaign;
        var runs = analysis.Points.SelectMany(point => point.Runs).ToList();
        var serials = analysis
            .Points.SelectMany(point => point.Drives)
            .Select(drive => drive.Target.Serial)
            .OfType<string>()
            .ToHashSet();
        return
        [
            .. record.Boots.SelectMany(OfBoot),
            .. record
                .Boots.SelectMany(boot => boot.Machine.Drives)
                .Where(drive => drive.Serial is not null && serials.Contains(drive.Serial))
                .SelectMany(OfDrive),
            .. record
                .Boots.SelectMany(boot =>
                    FilterDrivers.Describe(
                        boot,
                        analysis.Points.SelectMany(point => point.Drives).Select(drive => drive.Target)
                    )
                )
                .Select(filters => ("filter drivers", (string?)filters)),
            .. runs.SelectMany(run => run.Drives)
                .Select(drive => ("drive state", measured is null ? null : drive.State.Word()))
                .Distinct(),
            .. runs.Select(run =>
                (
                    "duration",
                    (measured?.WholeSecondsOf(run.Point.Workload) ?? run.Imported?.Total?.Seconds) is { } seconds
                        ? Display.Time(seconds)
                        : null
                )
            ),
            .. (measured?.Timings() ?? []).Select(timing => ("early stopping", (string?)Describe(timing.EarlyStop))),
            .. (measured?.Timings() ?? []).Select(timing => ("warm-up", (string?)Display.Time(timing.WarmupSeconds))),
            ("repeats", $"{analysis.Points.Max(point => (int?)point.Runs.Count)}"),
            ("purge", Purge(measured?.Precondition)),
            ("random fill", RandomFill(record)),
            ("drive order", measured?.DriveOrder.Word()),
            (
                "extra engine arguments",
                measured is null ? null : string.Join(' ', measured.ExtraArguments.DefaultIfEmpty("none"))
            ),
            ("engine options", Options(analysis)),
            (
                "source",
                record.Manifest.Imported ? "imported" : $"measured by NumaIo {record.Manifest.ToolVersion}".TrimEnd()
            ),
        ];
    }

    private static string? Purge(PreconditionSettings? settings) =>
        settings switch
        {
            null => null,
            { Purge: true } => "on",
            _ => "off",
        };

    // By the steps, since a folder of format 1 reads as having the default.
    private static string? RandomFill(CampaignRecord record)
    {
        if (record.Campaign.Precondition is not { } settings)
        {
            return null;
        }

        return record.Steps.OfType<RandomFillStep>().Any()
            ? $"{Display.Percent(100 * settings.RandomPasses)} of the capacity"
            : "none";
    }

    private static string Options(CampaignAnalysis analysis) =>
        string.Join(
            ' ',
            analysis
                .Points.SelectMany(point => point.Point.Workload.Known.Traits.Options)
                .Distinct()
                .Order(StringComparer.Ordinal)
                .DefaultIfEmpty("none")
        );

    private static string Describe(EarlyStop? stop) =>
        stop is null
            ? "off"
            : FormattableString.Invariant($"from {Display.Time(stop.MinSeconds)}, within {stop.PrecisionPercent}%");

    private static IEnumerable<(string, string?)> OfBoot(Boot boot)
    {
        var (machine, host) = (boot.Machine, boot.Machine.Host);
        string? Count(Func<Cpu, object> part) =>
            machine.Cpus.Count == 0 ? null : $"{machine.Cpus.DistinctBy(part).Count()}";
        return
        [
            ("host", host.Name),
            ("system", $"{host.SystemVendor} {host.SystemModel}".Trim()),
            ("BIOS", host.BiosVersion),
            (
                "operating system",
                machine.Unknowns.Any(unknown => unknown.What == "operating system") ? null : host.Os.ToString()
            ),
            ("OS version", host.OsVersion ?? $"{host.OsBuild}"),
            ("processor", host.CpuModel),
            ("CPUs", Count(cpu => cpu.Id)),
            ("cores", Count(cpu => cpu.Core)),
            ("nodes", Count(cpu => cpu.Node)),
            ("NUMA profile", boot.NumaProfile),
            ("engine", boot.Engine is null ? null : EngineVersions.Describe(boot.Engine)),
            .. Settings(boot.Facts),
        ];
    }

    private static IEnumerable<(string, string?)> OfDrive(Drive drive) =>
        [
            ("drive serials", drive.Serial),
            ("drive model", drive.Model),
            ("drive firmware", drive.Firmware),
            ("drive write cache", drive.WriteCache?.Word()),
            ("drive driver", $"{drive.Driver} {drive.DriverVersion}".Trim()),
            ("PCIe link", drive.Pcie is { Speed: not null } link ? link.DescribeLink() : null),
        ];

    // Whatever doctor records, under its own name. A load is rounded, since it is never the same twice.
    private static IEnumerable<(string, string?)> Settings(HostFacts? facts) =>
        (JsonSerializer.SerializeToNode(facts, JsonFormat.Compact)?.AsObject() ?? [])
            .Where(fact => fact.Value is JsonValue)
            .Select(fact =>
                (
                    Capital().Replace(fact.Key, " $0").ToLowerInvariant(),
                    (string?)(
                        fact.Value!.GetValueKind() == JsonValueKind.Number
                            ? Display.Number(fact.Value.GetValue<double>())
                            : fact.Value.ToString()
                    )
                )
            );

    [GeneratedRegex("[A-Z]")]
    private static partial Regex Capital();
}
