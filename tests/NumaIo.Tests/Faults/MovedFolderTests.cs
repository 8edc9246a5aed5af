using NumaIo.Analysis;
using NumaIo.Analysis.Validation;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Runner.Safety;
using NumaIo.Store;
using NumaIo.Tests.Validation;

namespace NumaIo.Tests.Faults;

public class MovedFolderTests
{
    [SkippableTheory]
    [InlineData(false)]
    [InlineData(true)]
    public void A_run_whose_folder_is_renamed_or_removed_stops_and_says_why(bool removed)
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "Windows refuses to move a folder that is in use.");
        using var lab = new StandInLab();
        using var run = lab.Start(StandInLab.TwoFiles, "--repeats", "1000");
        Programs.WaitUntil(() => lab.Steps.Length > 0, "a run is saved");

        Directory.Move(lab.Out, lab.Folder.At("moved"));
        if (removed)
        {
            Directory.Delete(lab.Folder.At("moved"), recursive: true);
        }

        var ended = Programs.Finish(run).Expect((int)ExitCode.Failed);
        Assert.Equal("folder-gone", (string)ended.Json["error"]!["id"]!);
        Assert.DoesNotContain("numaio report", ended.Stderr);
        Assert.False(Directory.Exists(lab.Out));
    }

    [SkippableFact]
    public void Nothing_is_written_to_a_folder_that_took_its_place()
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "Windows refuses to move a folder that is in use.");
        using var temp = new TempFolder();
        var record = new Lab().Record;
        using var results = new ResultsFolder(temp.At("out")).Lock();
        results.WriteManifest(record.Manifest);
        Directory.Move(temp.At("out"), temp.At("moved"));
        temp.Write("out/numaio.json", File.ReadAllText(temp.At("moved", "numaio.json")));

        results.Log("A line.");

        Assert.Equal("folder-gone", Assert.Throws<NumaIoException>(() => results.Commit(record.Steps[0], [])).Id);
        Assert.Single(Directory.GetFileSystemEntries(temp.At("out")));
    }

    [Fact]
    public void Scratch_files_are_removed_from_a_moved_folder_but_a_file_put_in_their_place_is_not()
    {
        using var temp = new TempFolder();
        string[] names = ["a.dat", "sub/b.dat", "theirs.dat"];
        using (var results = new ResultsFolder(temp.At("out")).Lock())
        {
            results.WriteManifest(new Lab().Record.Manifest);
            Directory.CreateDirectory(temp.At("out", "sub"));
            var scratch = new ScratchFiles(results);
            Array.ForEach(names, name => scratch.Create(
                    new()
                    {
                        Kind = TargetKind.Scratch,
                        Path = temp.At("out", name),
                        SizeBytes = 4096,
                    },
                    default
                ));
        }

        Directory.Move(temp.At("out"), temp.At("moved"));
        File.WriteAllBytes(temp.At("moved", "theirs.dat"), new byte[4096 + 16]);
        using var resumed = new ResultsFolder(temp.At("moved")).Lock();
        new ScratchFiles(resumed).Dispose();

        Assert.Equal(["theirs.dat"], names.Where(name => File.Exists(temp.At("moved", name))));
    }

    [Fact]
    public void A_campaign_passes_once_its_damaged_step_is_measured_again()
    {
        using var temp = new TempFolder();
        var record = new Lab().Record;
        using var results = new ResultsFolder(temp.Root).Lock();
        results.WriteManifest(record.Manifest);
        results.Add(record.Boots[0]);
        record.Steps.ToList().ForEach(step => results.Commit(step, []));
        results.End(CampaignState.Complete, record.Steps.Count);
        File.WriteAllText(temp.At("steps", "000001-run", "step.json"), "{");
        Assert.Equal(VerdictResult.Inconclusive, CampaignAnalysis.Of(results.Read()).Verdicts!.Overall);

        results.Commit(record.Steps[0], []);
        results.End(CampaignState.Complete, record.Steps.Count);

        var analysis = CampaignAnalysis.Of(results.Read());
        Assert.Equal(VerdictResult.Pass, analysis.Verdicts!.Overall);
        Assert.Contains(
            "000001-run",
            Assert.Single(analysis.Findings, finding => finding.Id == "damaged-file").Message
        );
    }
}
