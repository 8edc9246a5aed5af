using NumaIo.Model;
using NumaIo.Model.Traces;
using NumaIo.Runner.Traces;

namespace NumaIo.Tests.Traces;

/// <summary>Traces of real Windows. They hold their authors' user names, so they are not in the project.</summary>
/// <remarks>
/// From microsoft/perfview, in src/TraceEvent/TraceEvent.Tests/inputs: net.4.5.2.x64.etl.zip (build 9200), and
/// PerfViewData.etl, which is in net.4.5.x86.etl.zip as of commit 5155c1f. From Siemens-Healthineers/ETWAnalyzer:
/// ETWAnalyzer_uTest/TestData/TraceLoggingTester.7z.
/// </remarks>
public class PublicTraceTests
{
    [SkippableFact]
    public void A_compressed_trace_with_cached_stacks_has_the_busy_count_that_TraceEvent_gives()
    {
        var profile = Read("net.4.5.2.x64.etl");

        Assert.Equal((79_528, 6_320, 107, 28), Totals(profile));
        Assert.Equal(
            (8, 0.001, 764, 405),
            (profile.Cpus, profile.IntervalSeconds, profile.KernelSamples(), profile.NoDriverSamples())
        );
        Assert.Equal(
            [5_556, 311, 284, 50, 26, 19, 12],
            Counts(profile, "user hal.dll ntoskrnl.exe unknown ataport.sys win32k.sys fltmgr.sys")
                .Select(counts => counts.Samples)
        );
        Assert.Equal(
            [64, 35, 33, 13, 5],
            Counts(profile, "win32k.sys ntfs.sys ndis.sys classpnp.sys partmgr.sys")
                .Select(counts => counts.InnermostSamples)
        );
        Assert.Equal(
            [96, 66, 44, 23],
            Counts(profile, "fltmgr.sys win32k.sys ntfs.sys classpnp.sys").Select(counts => counts.StackSamples)
        );
        Assert.Empty(profile.Warnings);
    }

    [SkippableFact]
    public void A_plain_trace_of_Windows_7_is_read_and_its_shallow_stacks_are_noticed()
    {
        var profile = Read("PerfViewData.etl");

        Assert.Equal((16_865, 4_854, 72, 211), Totals(profile));
        Assert.Equal(
            [3_054, 1_524, 52, 40, 40, 33],
            Counts(profile, "user ntoskrnl.exe ntfs.sys fltmgr.sys unknown hal.dll").Select(counts => counts.Samples)
        );
        Assert.Contains("single frame", Assert.Single(profile.Warnings));
    }

    [SkippableFact]
    public void A_trace_of_build_26100_is_whole_and_has_no_samples()
    {
        var path = PathOf("TraceLoggingTester.etl");

        Assert.Contains(
            "no CPU samples. Record with",
            Assert.Throws<NumaIoException>(() => TraceFile.Read(path)).Message
        );
    }

    private static string PathOf(string name)
    {
        var folder = Environment.GetEnvironmentVariable("NUMAIO_TEST_TRACES");
        Skip.If(
            string.IsNullOrEmpty(folder),
            "NUMAIO_TEST_TRACES does not name the folder of the public traces that PublicTraceTests.cs lists."
        );
        return Path.Combine(folder!, name);
    }

    private static CpuProfile Read(string name) => TraceFile.Read(PathOf(name));

    private static (long, long, long, long) Totals(CpuProfile profile) =>
        (
            profile.Samples,
            profile.BusySamples(),
            profile.BusySamples(SampleContext.Dpc),
            profile.BusySamples(SampleContext.Interrupt)
        );

    private static IEnumerable<SampleCounts> Counts(CpuProfile profile, string names) =>
        names.Split(' ').Select(name => ModuleSamples.Of(profile).Single(module => module.Name == name).All);
}
