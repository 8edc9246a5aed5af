using System.Text;
using NumaIo.Model;
using NumaIo.Runner.Traces;

namespace NumaIo.Tests.Traces;

public sealed class TraceCommandTests : IDisposable
{
    private readonly TempFolder folder = new();

    public void Dispose() => folder.Dispose();

    [Fact]
    public void Trace_gives_each_modules_samples_and_the_folded_stacks()
    {
        var etl = Save("cpu.etl", MadeTraces.Storage(compressed: true));
        var trace = Programs.Cli("trace", etl, "--json", "--folded", folder.At("out.folded")).Expect(0).Json["traces"]![
            0
        ]!;
        var port = trace["modules"]!.AsArray().Single(module => (string?)module!["name"] == "storport.sys")!;

        Assert.Equal(etl, (string?)trace["file"]);
        Assert.Equal(
            [80, 70, 20, 10],
            "samples busySamples dpcSamples interruptSamples".Split(' ').Select(name => (int)trace[name]!)
        );
        Assert.Equal([10, 30, 30], "samples innermostSamples stackSamples".Split(' ').Select(name => (int)port[name]!));
        Assert.Equal(20, (int)port["dpc"]!["innermostSamples"]!);
        Assert.Equal(
            MadeTraces.StorageStacks,
            File.ReadAllLines(folder.At("out.folded")).Order(StringComparer.Ordinal)
        );
    }

    [Fact]
    public void Several_traces_get_a_table_each_and_stay_apart_when_folded()
    {
        var text = Save(
            "perf.txt",
            [
                .. Encoding.Unicode.Preamble,
                .. Encoding.Unicode.GetBytes(PerfScriptTests.Script.ReplaceLineEndings("\r\n")),
            ]
        );
        var etl = Save("cpu.etl", MadeTraces.Storage());
        var printed = Programs.Cli("trace", etl, text, "--folded", folder.At("out.folded")).Expect(0);

        Assert.Matches(@"storport\.sys +10 +14\.3% +10 +0 +0 +30 +30", printed.Stdout);
        Assert.Matches(@"dm_crypt +0 +0\.0% +0 +0 +0 +1 +1", printed.Stdout);
        Assert.StartsWith($"warning: {text}: perf lost", printed.Stderr);
        Assert.Contains($"{etl};thread;user 10", File.ReadAllLines(folder.At("out.folded")));
    }

    [Fact]
    public void Folded_never_overwrites_a_trace()
    {
        var etl = Save("cpu.etl", MadeTraces.Storage());
        var alias = OperatingSystem.IsWindows()
            ? etl.ToUpperInvariant()
            : File.CreateSymbolicLink(folder.At("link"), etl).FullName;

        Assert.Contains("would overwrite", Programs.Cli("trace", etl, "--folded", alias).Expect(2).Stderr);
        Assert.Equal(MadeTraces.Storage(), File.ReadAllBytes(etl));
    }

    [Fact]
    public void A_file_that_gives_no_profile_is_named_with_the_reason()
    {
        var narrow = MadeTraces.Storage();
        narrow[74] = 1;
        narrow[EtlWriter.HeaderFields + 44] = 4;
        (byte[] File, string Id, string Words)[] cases =
        [
            ([], "trace-unreadable", "empty"),
            ([0x50, 0x4B, 3, 4, 20, 0], "trace-unreadable", "Unpack it"),
            ("Total IO\n"u8.ToArray(), "trace-unreadable", "not an ETL file"),
            (narrow, "trace-unreadable", "32-bit"),
            (MadeTraces.Storage()[..200], "trace-unreadable", "no whole ETL header"),
            (MadeTraces.Etl(trace => trace.ListImages()), "trace-no-samples", "wpr -start CPU"),
        ];
        foreach (var (file, id, words) in cases)
        {
            var path = Save("bad.etl", file);
            var error = Assert.Throws<NumaIoException>(() => TraceFile.Read(path));

            Assert.Equal((id, ExitCode.BadInput), (error.Id, error.ExitCode));
            Assert.StartsWith(path, error.Message);
            Assert.Contains(words, error.Message);
        }

        Assert.Equal("file-not-found", Assert.Throws<NumaIoException>(() => TraceFile.Read(folder.Root)).Id);
    }

    [Fact]
    public void A_perf_recording_without_perf_says_what_to_install()
    {
        var recording = Save("perf.data", "PERFILE2 and more"u8.ToArray());
        var error = Programs
            .Run(Programs.NumaIo, ["trace", recording, "--json"], new() { ["PATH"] = folder.Root })
            .Expect(2)
            .Json["error"]!;

        Assert.Equal("perf-missing", (string?)error["id"]);
    }

    [SkippableFact]
    public void A_real_perf_recording_is_read_and_a_damaged_one_is_refused()
    {
        var perf = Programs.Find("perf");
        Skip.If(perf is null, "perf is not installed.");
        var path = folder.At("perf.data");
        var recorded = Programs.Run(
            perf!,
            [
                "record",
                "-N",
                "-g",
                "-e",
                "cpu-clock:k",
                "-F",
                "1000",
                "-o",
                path,
                "dd",
                "if=/dev/urandom",
                "of=/dev/null",
                "bs=1M",
                "count=60",
            ]
        );
        Skip.If(recorded.ExitCode != 0, $"perf may not sample the kernel here: {recorded.Stderr}");
        var profile = TraceFile.Read(path);

        Assert.Equal(0.001, profile.IntervalSeconds);
        Assert.Contains($"({profile.Samples} samples)", recorded.Stderr);
        Assert.Equal(profile.Samples, profile.KernelSamples());

        Save("perf.data", File.ReadAllBytes(path)[..60]);
        Assert.Contains("perf cannot read it", Assert.Throws<NumaIoException>(() => TraceFile.Read(path)).Message);
    }

    private string Save(string name, byte[] bytes)
    {
        File.WriteAllBytes(folder.At(name), bytes);
        return folder.At(name);
    }
}
