namespace NumaIo.Tests.Snapshots;

public class CompareSnapshots
{
    [Theory]
    [InlineData("everything", "everything")]
    [InlineData("profiles", "profiles")]
    [InlineData("imported", "imported")]
    [InlineData("faults", "profiles")]
    public async Task A_comparison_reads_as_approved(string before, string after)
    {
        using var transcript = new Transcript();
        string[] compare = ["compare", Repository.Fixture("format-1", before), Repository.Fixture("format-1", after)];

        transcript.Run(compare);
        transcript.RunAsTextAndJson([.. compare, "--gate", "iops,latency,p99,kernel,memory"]);

        await transcript.Verify($"{before}.{after}");
    }
}
