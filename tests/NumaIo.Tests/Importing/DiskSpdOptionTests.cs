using NumaIo.Model.Campaigns;
using static NumaIo.Tests.Importing.KeptReports;

namespace NumaIo.Tests.Importing;

/// <summary>Real reports, with one more option written in as DiskSpd's source prints it.</summary>
public class DiskSpdOptionTests
{
    [Theory]
    [InlineData("-f1G", "<MaxFileSize>1073741824</MaxFileSize>", "max file size: 1GiB")]
    [InlineData("-f1G", "<MaxFileSize>1073741824</MaxFileSize>", "max file size: 1073741824")]
    [InlineData("-B1.46G", "<BaseFileOffset>1572864000</BaseFileOffset>", "base file offset: 1.46GiB")]
    [InlineData("-T2T", "<ThreadStride>2199023255552</ThreadStride>", "thread stride size: 2TiB")]
    [InlineData("-I1", "<IOPriority>1</IOPriority>", "IO priority: very low")]
    [InlineData(
        "-x",
        "<CompletionRoutines>true</CompletionRoutines>",
        "using completion routines (ReadFileEx/WriteFileEx)"
    )]
    [InlineData("-fr", "<RandomAccess>true</RandomAccess>", "using FILE_FLAG_RANDOM_ACCESS hint")]
    [InlineData(
        "-Ni -Sm",
        "<MemoryMappedIo>true</MemoryMappedIo><FlushType>NonVolatileMemoryNoDrain</FlushType>",
        "memory mapped I/O enabled, flush mode: FlushNonVolatileMemory with no drain"
    )]
    [InlineData("-bsn", "<BufferSeparation>SystemDefault</BufferSeparation>", "buffer separation: system default")]
    [InlineData("", "<BufferSeparation>PDECacheLine</BufferSeparation>", "buffer separation: thread optimized (16MiB)")]
    [InlineData(
        "",
        """<AffinityTraversal Group="Fill" Efficiency="PFirst">Cpu</AffinityTraversal>""",
        "affinity assignment: cpu order, fill groups, P-cores first"
    )]
    [InlineData(
        "-ac -as -aup",
        """<AffinityTraversal Group="Span" Efficiency="Unordered">CoreAware</AffinityTraversal>""",
        "affinity assignment: core-aware, span groups, no P/E order"
    )]
    [InlineData(
        "-rdpct90/10:10/90",
        """<Distribution><Percent><Range IO="90">10</Range><Range IO="10">90</Range></Percent></Distribution>""",
        "IO Distribution:\n 90% of IO => [ 0% -  10%) of target\n 10% of IO => [10% - 100%) of target"
    )]
    [InlineData(
        "-rdabs90/1G:10/0",
        """<Distribution><Absolute><Range IO="90">1073741824</Range><Range IO="10">0</Range></Absolute></Distribution>""",
        "IO Distribution:\n 90% of IO => [ 0 - 1GiB)\n 10% of IO => [ 1GiB - end)"
    )]
    public void Xml_and_text_spell_an_option_alike(string options, string xml, string text)
    {
        var fromXml = One(Text(TwoTargetsXml).Replace("<Weight>", xml + "<Weight>")).Source.Workload;
        var fromText = One(Text(TwoTargetsText).Replace("IO priority: normal", text)).Source.Workload;

        Assert.Equal(options, string.Join(' ', fromXml.Traits.Options));
        Assert.Equal(fromXml, fromText);
    }

    [Theory]
    [InlineData("-c1G", "-c1024m")]
    [InlineData("-c1G", "/c262144b")]
    [InlineData("-l -x", "-x -l")]
    [InlineData("-e", "-eDISK_IO")]
    [InlineData("-Q5", "-Q5")]
    [InlineData("", "-yrgo -z7 -v")]
    public void The_command_line_gives_what_the_parameters_leave_out(string options, string switches)
    {
        var text = Text(TwoTargetsText).Replace(" -t2 ", $" {switches} -t2 ").Replace("a.dat", "a-c1-l");
        Assert.All([text, Wrap(text, 37)], report =>
            Assert.Equal(options, string.Join(' ', One(report).Source.Workload.Traits.Options))
        );
    }

    [Fact]
    public void IoRing_and_BypassIO_are_workload_keys_in_xml_and_text()
    {
        var xml = Text(TwoTargetsXml)
            .Replace("<Weight>", "<BypassIO>Full</BypassIO><Weight>")
            .Replace(
                "<Warmup>",
                "<IoRing><IoRingBatchSize>25</IoRingBatchSize><UseRegBuffer>true</UseRegBuffer></IoRing><Warmup>"
            );
        var text = Text(TwoTargetsText)
            .Replace("IO priority", "using BypassIO (full bypass)\nIO priority")
            .Replace("random seed", "using IoRing (batch size: 25%) with registered buffers\nrandom seed");
        var workload = One(xml).Source.Workload;

        Assert.Equal((true, BypassIo.Full), (workload.IoRing, workload.BypassIo));
        Assert.Equal(workload, One(text).Source.Workload);
    }

    [Fact]
    public void An_unknown_element_is_an_option() =>
        Assert.Equal(
            ["Turbo=7"],
            One(
                Text(TwoTargetsXml).Replace("<Warmup>", "<Turbo>7</Turbo><Quiet>false</Quiet><Warmup>")
            ).Source.Workload.Traits.Options
        );

    [Fact]
    public void Real_xml_and_text_of_one_command_have_one_workload() =>
        Assert.Equal(
            One(Text("2.0.21a/think-time-xml")).Source.Workload,
            One(Text("2.0.21a/think-time-text")).Source.Workload
        );
}
