using NumaIo.Analysis;
using Xunit.Abstractions;

namespace NumaIo.Tests.Findings;

public class PlantedLimitTests(ITestOutputHelper output)
{
    private static readonly Dictionary<Planted, string> Names = new()
    {
        [Planted.None] = "drive-limited",
        [Planted.Cpu] = "cpu-saturated",
        [Planted.KernelCost] = "kernel-cost-rising",
        [Planted.SlowDrive] = "slow-drive",
        [Planted.SharedRoot] = "shared-bottleneck",
        [Planted.SharedUnseen] = "shared-bottleneck",
        [Planted.SharedByAll] = "shared-bottleneck",
        [Planted.Link] = "link-degraded",
        [Planted.Interrupts] = "interrupt-hotspot",
        [Planted.OtherProgram] = "background-load",
        [Planted.RemoteThreads] = "remote-placement",
    };

    [Fact]
    public void The_headline_names_the_planted_limit_or_says_that_it_cannot_tell()
    {
        var first = Effort.Seed * 10_000;
        var cases = Enumerable
            .Range(first, 550)
            .Select(seed => new PlantedServer(seed))
            .Select(server =>
            {
                var analysis = CampaignAnalysis.Of(server.Sweep());
                Assert.Contains(analysis.Limit?.Finding.Summary ?? "do not show", Headline.Of(analysis));
                Assert.Same(analysis.Lead, analysis.Limit?.Finding.Suspicion!.Point ?? analysis.Lead);
                return (Server: server, Named: analysis.Limit?.Finding.Id);
            })
            .ToList();

        var wrong = cases.FindAll(one => one.Named is not null && one.Named != Names[one.Server.Limit]);
        var costly = cases.FindAll(one => one.Server is { Limit: not Planted.None, Cost: >= 0.2 });
        var missed = costly.FindAll(one => one.Named != Names[one.Server.Limit]);
        var healthy = cases.FindAll(one => one.Server.Limit == Planted.None);
        output.WriteLine(
            $"Wrong in {wrong.Count} of {cases.Count}. Missed in {missed.Count} of {costly.Count} that cost 20% or more."
        );
        output.WriteLine(
            $"Cannot tell in {healthy.Count(one => one.Named is null)} of {healthy.Count} without a limit."
        );
        wrong.Union(missed).ToList().ForEach(one => output.WriteLine($"{one.Server}: {one.Named ?? "cannot tell"}"));

        Assert.InRange(wrong.Count, 0, 0.02 * cases.Count);
        Assert.InRange(missed.Count, 0, 0.1 * costly.Count);
    }
}
