namespace NumaIo.Tests.Snapshots;

public class CompareSnapshots
{
    [Theory]
    [InlineData("everything", "everything")]
    [InlineData("profiles", "profiles")]
    [InlineData("imported", "imported")]
    [InlineData("faults", "profiles")]
    [InlineData("compare/base", "compare/worse")]
    [InlineData("compare/worse", "compare/base")]
    [InlineData("compare/base", "compare/unrepeated")]
    [InlineData("findings/cpu-saturated", "findings/cpu-saturated")]
    public async Task A_comparison_reads_as_approved(string before, string after)
    {
        using var transcript = new Transcript();
        string[] compare = ["compare", SavedFolders.At(before), SavedFolders.At(after)];

        transcript.Run(compare);
        transcript.RunAsTextAndJson([.. compare, "--gate", "iops,latency,p99,kernel,memory"]);

        await transcript.Verify($"{Path.GetFileName(before)}.{Path.GetFileName(after)}");
    }

    [Theory]
    [InlineData("iops")]
    [InlineData("latency")]
    [InlineData("p99")]
    [InlineData("kernel")]
    [InlineData("memory")]
    [InlineData("speed")]
    public async Task A_gate_reads_as_approved(string gate)
    {
        using var transcript = new Transcript();
        string[] compare =
        [
            "compare",
            SavedFolders.At("compare/base"),
            SavedFolders.At("compare/worse"),
            "--gate",
            gate,
        ];

        transcript.Run(compare);
        transcript.Run([.. compare, "--tolerance", "50%"]);

        await transcript.Verify($"gate-{gate}");
    }

    [Theory]
    [InlineData("worse")]
    [InlineData("unrepeated")]
    public async Task The_files_of_a_comparison_read_as_approved(string after)
    {
        using var transcript = new Transcript();
        var (page, table, tests) = (
            transcript.Temp.At("c.html"),
            transcript.Temp.At("c.csv"),
            transcript.Temp.At("c.xml")
        );

        transcript.Run(
            "compare",
            SavedFolders.At("compare/base"),
            SavedFolders.At("compare/" + after),
            "--gate",
            "iops,max",
            "--html",
            page,
            "--csv",
            table,
            "--junit",
            tests
        );
        transcript.AddReport(page);
        transcript.AddFile(table);
        transcript.AddFile(tests);

        await transcript.Verify($"files-{after}");
    }
}
