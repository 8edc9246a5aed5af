using System.Globalization;

namespace NumaIo.Benchmarks;

/// <summary>300 DiskSpd XML reports through <c>import --json</c> and through a PowerShell loop, start-up included in both.</summary>
internal static class ImportSpeed
{
    private const int Files = 300;

    private const string Loop = """
        $total = 0
        foreach ($file in Get-ChildItem reports/*.xml) {
            $span = ([xml](Get-Content -Raw $file.FullName)).Results.TimeSpan
            $total += ($span.Thread.Target.IOCount | Measure-Object -Sum).Sum / $span.TestTimeSeconds
        }
        [math]::Round($total)
        """;

    public static IEnumerable<Figure> Measure(Bench bench)
    {
        var report = File.ReadAllText("tests/NumaIo.Tests/Fixtures/diskspd/2.0.21a/article1-xml.stdout");
        Directory.CreateDirectory(bench.At("reports"));
        string[] names = [.. Enumerable.Range(1, Files).Select(number => $"reports/{number:000}.xml")];
        foreach (var name in names)
        {
            File.WriteAllText(bench.At(name), report.Replace("a.dat", Path.GetFileNameWithoutExtension(name) + ".dat"));
        }

        File.WriteAllText(bench.At("loop.ps1"), Loop);
        string[] ours = bench.Linux.Command(["import", .. names, "--json"]),
            theirs = ["pwsh", "-NoProfile", "-File", "loop.ps1"];
        var (ourTotal, theirTotal) = (
            bench.Json(ours)["runs"]!.AsArray().Sum(run => (double)run!["iops"]!),
            double.Parse(bench.Run(theirs), CultureInfo.InvariantCulture)
        );
        if (Math.Abs(ourTotal - theirTotal) > 1)
        {
            throw new InvalidOperationException($"The totals differ: {ourTotal} and {theirTotal} IOPS.");
        }

        var pairs = Enumerable
            .Range(0, 21)
            .Select(_ => (Ours: bench.Seconds(ours), Theirs: bench.Seconds(theirs)))
            .ToList();
        var (fast, slow) = (
            Bench.Median(pairs.Select(pair => pair.Ours)),
            Bench.Median(pairs.Select(pair => pair.Theirs))
        );
        yield return new(
            $"Import of {Files} XML files, PowerShell over NumaIo",
            $"{slow / fast:0.0} times ({slow:0.00} s over {fast:0.00} s)",
            "at least 2",
            slow / fast >= 2
        );
    }
}
