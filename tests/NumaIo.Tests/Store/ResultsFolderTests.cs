using System.Text;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Store;

namespace NumaIo.Tests.Store;

public sealed class ResultsFolderTests : IDisposable
{
    private readonly TempFolder _temp = new();
    private readonly ResultsFolder _folder;
    private readonly CampaignRecord _written;

    public ResultsFolderTests()
    {
        var machine = Synthetic.Machine(cores: 8, nodes: 2, drives: 2);
        _written = Synthetic.Record(
            machine,
            [
                .. Enumerable
                    .Range(1, 3)
                    .Select(repeat => Synthetic.Run(machine, Synthetic.Point(machine, 2), _ => 1000, repeat: repeat)),
            ]
        );
        _folder = new ResultsFolder(_temp.Root);
        using var writer = _folder.Lock();
        writer.WriteManifest(_written.Manifest);
        writer.Add(_written.Boots[0]);
        foreach (var run in _written.Runs)
        {
            writer.Commit(run, [new([0xE9, 13, 10], [])]);
        }

        writer.End(CampaignState.Complete, steps: 3);
    }

    private string SecondStep => _temp.At("steps", "000002-run", "step.json");

    public void Dispose() => _temp.Dispose();

    [Fact]
    public void What_was_written_is_read_back_whole()
    {
        var read = _folder.Read();

        Assert.Equal(JsonFormat.Write(_written.Runs), JsonFormat.Write(read.Runs));
        Assert.Equal(JsonFormat.Write(_written.Boots), JsonFormat.Write(read.Boots));
        Assert.Equal((CampaignState.Complete, 0), (read.State, read.Damaged.Count));
        Assert.Equal([0xE9, 13, 10], File.ReadAllBytes(_temp.At("steps", "000001-run", "1.stdout")));
    }

    [Theory]
    [InlineData("edited")]
    [InlineData("cut")]
    [InlineData("zeroed")]
    [InlineData("deleted")]
    public void A_damaged_step_is_named_and_the_rest_is_read(string damage)
    {
        var text = File.ReadAllText(SecondStep);
        File.Delete(SecondStep);
        if (damage != "deleted")
        {
            File.WriteAllText(
                SecondStep,
                damage switch
                {
                    "edited" => text.Replace("\"iops\":1000", "\"iops\":2000"),
                    "cut" => text[..200],
                    _ => new string('\0', 500),
                }
            );
        }

        var read = _folder.Read();

        Assert.Equal("steps/000002-run/step.json", Assert.Single(read.Damaged).Path);
        Assert.Equal([1, 3], read.Runs.Select(run => run.Repeat));
        Assert.Equal(CampaignState.Interrupted, read.State);
    }

    [Fact]
    public void A_copied_step_is_not_counted_twice()
    {
        _temp.Write("steps/000002-run - Copy/step.json", File.ReadAllText(SecondStep));
        _temp.Write("steps/000009-run/step.json", File.ReadAllText(SecondStep));

        Assert.Equal((3, 2), (_folder.Read().Steps.Count, _folder.Read().Damaged.Count));
    }

    [Fact]
    public void New_line_ends_and_encodings_are_no_damage()
    {
        foreach (var file in Directory.GetFiles(_temp.Root, "*.json", SearchOption.AllDirectories))
        {
            File.WriteAllText(file, File.ReadAllText(file).ReplaceLineEndings("\r\n"), Encoding.Unicode);
        }

        Assert.Equal((3, 0), (_folder.Read().Steps.Count, _folder.Read().Damaged.Count));
    }

    [Fact]
    public void Runs_outlive_their_manifest()
    {
        File.WriteAllText(_temp.At("numaio.json"), "[");

        Assert.Equal((3, "numaio.json"), (_folder.Read().Steps.Count, _folder.Read().ManifestDamage?.Path));
    }

    [Fact]
    public void A_folder_is_format_1_until_a_step_needs_more_and_then_stays_so()
    {
        Assert.Equal(1, _folder.Read().Manifest.FormatVersion);
        using (var writer = _folder.Lock())
        {
            writer.Commit(new LaterStep(), []);
            writer.Commit(new MemoryStep(), []);
        }

        var read = _folder.Read();
        Assert.Equal(JsonFormat.Write(_written.Manifest with { FormatVersion = 2 }), JsonFormat.Write(read.Manifest));
        Assert.Equal((5, 0), (read.Steps.Count, read.Damaged.Count));
    }

    [Fact]
    public void A_step_is_not_committed_unless_the_format_was_raised_first()
    {
        File.WriteAllText(_temp.At("numaio.json"), "{");
        using var writer = _folder.Lock();

        Assert.Throws<NumaIoException>(() => writer.Commit(new LaterStep(), []));
        Assert.Equal(3, writer.Read().Steps.Count);
    }

    [Fact]
    public void A_new_kind_of_step_needs_format_2_without_saying_so() => Assert.Equal(2, new NewKind().LeastFormat());

    [Fact]
    public void A_newer_format_is_refused_by_name()
    {
        File.WriteAllText(_temp.At("numaio.json"), """{ "formatVersion": 3 }""");

        Assert.Contains(
            "formatVersion 3, and this NumaIo knows up to 2",
            Assert.Throws<NumaIoException>(_folder.Read).Message
        );
    }

    [Fact]
    public void A_folder_has_one_writer_and_reads_as_running_meanwhile()
    {
        using var writer = _folder.Lock();

        Assert.Equal("folder-busy", Assert.Throws<NumaIoException>(_folder.Lock).Id);
        Assert.Equal(CampaignState.Running, _folder.Read().State);
    }

    private sealed record LaterStep : MemoryStep
    {
        public override int LeastFormat() => 2;
    }

    private sealed record NewKind : Step
    {
        public override string Slot() => "";
    }
}
