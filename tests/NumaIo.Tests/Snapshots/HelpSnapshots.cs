namespace NumaIo.Tests.Snapshots;

public class HelpSnapshots
{
    [Theory]
    [InlineData("numaio")]
    [InlineData("numaio topology")]
    [InlineData("numaio doctor")]
    [InlineData("numaio plan")]
    [InlineData("numaio run")]
    [InlineData("numaio investigate")]
    [InlineData("numaio tune")]
    [InlineData("numaio results")]
    [InlineData("numaio stop")]
    [InlineData("numaio report")]
    [InlineData("numaio compare")]
    [InlineData("numaio import")]
    [InlineData("numaio trace")]
    [InlineData("numaio bios")]
    [InlineData("numaio bios show")]
    [InlineData("numaio bios set")]
    [InlineData("numaio memory")]
    [InlineData("numaio profiles")]
    public async Task Help_reads_as_approved(string command)
    {
        using var transcript = new Transcript();

        transcript.Run([.. command.Split(' ').Skip(1), "--help"]);

        await transcript.Verify(command.Replace(' ', '-'));
    }
}
