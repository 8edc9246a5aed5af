using System.IO.Compression;
using System.Text.Json;
using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Facts;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Probing;
using NumaIo.Runner.SelfTesting;

namespace NumaIo.Tests.SelfTesting;

/// <summary>Judges recorded answers again, as they are or with a fault planted.</summary>
internal static class Replay
{
    public const string Prefix = "self-test-";

    public static IReadOnlyList<Check> Of(OsKind os, IProbes probes) =>
        SelfTest.Run(
            new(Hosts.Discover(os, probes), probes, () =>
                throw new InvalidOperationException("A replay draws nothing.")
            )
            {
                Facts = HostFactsReader.Read(Hosts.Current, os, probes, TimeSpan.Zero),
            }
        );

    /// <param name="alter">Given each key and its recorded answer.</param>
    public static IReadOnlyList<Check> Of(string bundle, Func<string, ProbeResult, ProbeResult>? alter = null)
    {
        using var zip = File.OpenRead(bundle);
        var (os, probes) = Bundle.Read(zip, bundle);
        return Of(os, alter is null ? probes : new Altered(probes, alter));
    }

    public static List<Check> Recorded(string bundle)
    {
        using var zip = ZipFile.OpenRead(bundle);
        using var checks = zip.GetEntry("checks.json")!.Open();
        return
        [
            .. JsonSerializer
                .Deserialize<Checkup>(checks, JsonFormat.Options)!
                .Checks.Where(check => check.Id.StartsWith(Prefix, StringComparison.Ordinal)),
        ];
    }

    /// <summary>The names of the checks with this status, without their prefix.</summary>
    public static string Names(this IEnumerable<Check> checks, CheckStatus status) =>
        string.Join(' ', checks.Where(check => check.Status == status).Select(check => check.Id[Prefix.Length..]));

    public static ProbeResult Json<T>(T value) => ProbeResult.Of(JsonFormat.Write(value));

    private sealed class Altered(IProbes probes, Func<string, ProbeResult, ProbeResult> alter) : IProbes
    {
        public ProbeResult Read(string key, Func<ProbeResult> ask) => alter(key, probes.Read(key, ask));
    }
}
