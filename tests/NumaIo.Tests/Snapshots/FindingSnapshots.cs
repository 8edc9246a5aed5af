using System.Text.Encodings.Web;
using System.Text.Json;

namespace NumaIo.Tests.Snapshots;

/// <summary>The wording of each finding and of each kind of headline, and the points and drives that a finding names.</summary>
public class FindingSnapshots
{
    private static readonly JsonSerializerOptions Readable = new()
    {
        WriteIndented = true,
        Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
    };

    public static TheoryData<string> Folders { get; } = SavedFolders.In("findings");

    [Theory]
    [MemberData(nameof(Folders))]
    public async Task Findings_read_as_approved(string name)
    {
        using var transcript = new Transcript();
        var folder = SavedFolders.At($"findings/{name}");

        transcript.Run("results", folder);
        var json = CommandLine.Run(["results", folder, "--json"]).Json;
        foreach (var member in new[] { "summary", "findings", "verdict", "verdicts" })
        {
            transcript.Add(member, JsonSerializer.Serialize(json[member], Readable));
        }

        await transcript.Verify(name);
    }

    [Fact]
    public async Task A_running_campaign_reads_as_approved()
    {
        using var transcript = new Transcript();
        var saved = SavedFolders.At("findings/interrupted");
        foreach (var file in Directory.GetFiles(saved, "*", SearchOption.AllDirectories))
        {
            transcript.Temp.Write(Path.GetRelativePath(saved, file), File.ReadAllText(file));
        }

        // A folder is running for as long as its lock is held, and has no status until it ends.
        File.Delete(transcript.Temp.At("status.json"));
        using var held = File.Open(
            transcript.Temp.At("numaio.lock"),
            FileMode.Create,
            FileAccess.ReadWrite,
            FileShare.None
        );
        transcript.Run("results", transcript.Temp.Root);

        await transcript.Verify("running");
    }
}
