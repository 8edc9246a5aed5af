namespace NumaIo.Tests.Snapshots;

/// <summary>Each plan names its machine, so that none depends on the host.</summary>
public class PlanSnapshots
{
    [Theory]
    [InlineData("quick", "quick --machine epyc-7702p-nps1")]
    [InlineData("quick-fio", "quick --machine {linux} --engine fio")]
    [InlineData("drive-scaling", "drive-scaling --machine two-socket-smt-24 --drive-counts 1,3")]
    [InlineData("drive-scaling-fio", "drive-scaling --machine {linux} --engine fio")]
    [InlineData("epyc-nps-sweep", "epyc-nps-sweep --machine epyc-7702p-ccx --drive-counts 2")]
    [InlineData("epyc-nps-sweep-fast", "epyc-nps-sweep-fast --machine epyc-7702p-nps2 --drive-counts 1")]
    [InlineData("latency-curve", "latency-curve --machine epyc-7702p-nps1 --drives SYN0001")]
    [InlineData("locality", "locality --machine epyc-7702p-nps2 --drives SYN0001,SYN0005")]
    [InlineData("writes", "four-corners --machine epyc-7702p-nps4 --drives SYN0001 --destroy-data-on SYN0001")]
    [InlineData("writes-without-consent", "four-corners --machine {linux} --engine fio --drive-counts 1")]
    [InlineData("refused-engine", "drive-scaling --machine epyc-7702p-nps4 --engine fio --drive-counts 2")]
    [InlineData("refused-options", "drive-scaling --machine epyc-7702p-nps4 --drive-counts 99 --duration soon")]
    public async Task A_plan_reads_as_approved(string name, string arguments)
    {
        using var transcript = new Transcript();
        var linux = Repository.Fixture("format-1", "machine.json");
        var words = arguments.Split(' ').Select(word => word == "{linux}" ? linux : word);

        // An engine that is not there is shown by its bare name, wherever this host keeps its own.
        transcript.RunAsTextAndJson(["plan", .. words, "--engine-path", "no-such-engine"]);

        await transcript.Verify(name);
    }
}
