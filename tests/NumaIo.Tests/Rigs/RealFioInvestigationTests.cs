using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

/// <summary>It needs two idle cores, so it runs in the lane that has the machine to itself.</summary>
[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class RealFioInvestigationTests(ITestOutputHelper output)
{
    // Both go to the page cache, so both fill their core. Reads of one file run side by side, but a large write
    // holds the file's lock nearly all its time.
    [SkippableTheory]
    [InlineData(0, "4KiB", "confirmed")]
    [InlineData(100, "1MiB", "refuted")]
    public void A_busy_core_is_confirmed_as_the_limit_only_if_a_second_one_helps(
        int writePercent,
        string blockSize,
        string status
    )
    {
        Rig.SkipUnlessAll();
        var fio = Programs.Find("fio");
        if (!OperatingSystem.IsLinux() || fio is null)
        {
            throw new SkipException("It needs fio on Linux, which scripts/test.sh installs.");
        }

        using var lab = new StandInLab();
        var cpus = lab.Cli("topology", "--json").Expect(0).Json["cpus"]!.AsArray();
        Skip.If(
            cpus.Where(cpu => (bool)cpu!["allowed"]!).DistinctBy(cpu => (int)cpu!["core"]!).Count() < 2,
            "It needs two cores."
        );

        // As a wrapper, since NumaIo itself never measures the cache.
        var wrapper = lab.Folder.Write(
            "fio.sh",
            $"#!/bin/sh\nexec '{fio}' \"$@\" --direct=0 --invalidate=0 --ioengine=psync --refill_buffers=0 --scramble_buffers=0\n"
        );
        File.SetUnixFileMode(wrapper, UnixFileMode.UserRead | UnixFileMode.UserExecute);
        lab.Environment["NUMAIO_FIO"] = wrapper;
        lab.Run(
                $$"""
                { "targets": { "scratchFiles": 1, "size": "16MiB" }, "warmup": 1, "duration": 3, "repeats": 3,
                  "workloads": [ { "writePercent": {{writePercent}}, "blockSize": "{{blockSize}}", "threads": 1, "queueDepth": 16 } ] }
                """
            )
            .Expect(0);

        var results = Programs
            .Run(Programs.NumaIo, ["investigate", lab.Out, "--json"], lab.Environment, timeoutSeconds: 700)
            .Expect(0)
            .Json;

        output.WriteLine(results["findings"]!.ToString());
        var cpu = Assert.Single(results["findings"]!.AsArray(), finding => finding!["id"].Text() == "cpu-saturated");
        Assert.Equal(status, cpu!["status"].Text());
    }
}
