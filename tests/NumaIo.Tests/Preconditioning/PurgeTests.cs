using NumaIo.Analysis;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Platform.Windows;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Reports;
using NumaIo.Runner.Safety;
using NumaIo.Runner.Steps;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Reading;
using NumaIo.Tests.Safety;
using NumaIo.Tests.Windows;

namespace NumaIo.Tests.Preconditioning;

public class PurgeTests
{
    private const long Capacity = (5L << 29) + 4096;

    private static readonly Campaign Purging = CampaignText.Good(
        """{ "precondition": { "purge": true }, "repeats": 1, "workloads": [ { "name": "r" }, { "name": "w", "writePercent": 100 } ] }"""
    );
    private static readonly Machine Planned = Synthetic
        .Machine(drives: 2)
        .WithDrives(drive => drive with { CapacityBytes = Capacity });
    private static readonly Target Second = Purging.On(Planned).Targets.Single(target => target.Serial == "S2");

    private readonly GuardedHost _host = new(Planned);

    public static TheoryData<string, Func<Drive, Drive>> Swaps =>
        new()
        {
            { "opened there is S9", drive => drive with { Serial = "S9" } },
            { "one without a serial", drive => drive with { Serial = null } },
            { "another capacity", drive => drive with { CapacityBytes = 1 << 30 } },
        };

    [Fact]
    public void It_trims_every_byte_once_and_closes_the_drive()
    {
        var step = Trim(Second, "S2");

        Assert.Equal((Capacity, null), (step.TrimmedBytes, step.NotTrimmed));
        var disk = Assert.Single(_host.Handles);
        Assert.Equal([(0, 1L << 30), (1L << 30, 1L << 30), (2L << 30, (1L << 29) + 4096)], disk.Ranges);
        Assert.True(disk is { Serial: "S2", IsClosed: true });
    }

    [Fact]
    public void Nothing_is_opened_without_consent_or_for_a_file_or_a_drive_in_use()
    {
        Assert.Contains("--destroy-data-on", Refusal(Second, "S1"));
        Assert.Contains("only a whole drive", Refusal(Second with { Kind = TargetKind.Scratch }, "S2"));
        _host.Machine = Planned.WithDrive("S2", drive => drive with { InUse = ["partitioned: GPT"] });
        Assert.Contains("now in use", Refusal(Second, "S2"));

        Assert.Empty(_host.Handles);
    }

    [Theory]
    [MemberData(nameof(Swaps))]
    public void A_handle_that_leads_to_another_disk_is_closed_unused(string reason, Func<Drive, Drive> swap)
    {
        _host.Opened = swap;

        Assert.Contains(reason, Refusal(Second, "S1", "S2", "S9"));
        Assert.True(Assert.Single(_host.Handles) is { Ranges: [], IsClosed: true });
    }

    [Fact]
    public void A_drive_that_cannot_trim_is_filled_all_the_same_and_draws_a_finding()
    {
        _host.Opened = drive => drive.Serial == "S2" ? drive with { Model = "no trim" } : drive;
        var rehearsal = new Rehearsal(Purging)
        {
            Purge = target => Trim(target with { SizeBytes = Capacity }, "S1", "S2"),
        };

        Assert.StartsWith("purge, fill, 5 rounds of r", rehearsal.Go().Story);
        var analysis = CampaignAnalysis.Of(rehearsal.Record);
        Assert.Equal(["S2"], Assert.Single(analysis.Findings, finding => finding.Id == "not-purged").Drives);
        Assert.Matches(
            "(?s)not a format or a sanitize.*no: the drive or its driver does not support trim",
            HtmlReport.Render(analysis, "No charts.")
        );
    }

    [Theory]
    [InlineData(0)]
    [InlineData(1)]
    [InlineData(2)]
    [InlineData(3)]
    public void Each_drive_is_purged_once_wherever_a_kill_falls_and_not_before_a_refill(int steps)
    {
        var rehearsal = new Rehearsal(Purging).Go(until: situation => situation.Recent.Count == steps);

        Assert.StartsWith("fill, ", rehearsal.Restart().Go().Restart("nps4").Go().Story);
        Assert.Equal(["S1", "S2"], rehearsal.Record.Steps.OfType<PurgeStep>().Select(purge => purge.Key));
        Assert.All(rehearsal.Record.Steps.Take(2), step => Assert.IsType<PurgeStep>(step));
    }

    [Theory]
    [InlineData(2, "purge, fill")]
    [InlineData(3, "fill")]
    public void A_failed_purge_is_tried_again_only_until_the_fill_has_begun(int steps, string story)
    {
        var rehearsal = new Rehearsal(Purging) { Purge = target => new() { Key = target.Key, NotTrimmed = "busy" } };

        Assert.StartsWith(
            story,
            rehearsal.Go(until: situation => situation.Recent.Count == steps).Restart().Go().Story
        );
    }

    [Fact]
    public void The_flag_needs_a_campaign_that_preconditions()
    {
        List<string> problems = [];
        var flag = new CampaignOverrides { Purge = true };

        Assert.Equal(
            new() { MaxRounds = 7, Purge = true },
            flag.Apply(Purging with { Precondition = new() { MaxRounds = 7 } }, problems).Precondition
        );
        Assert.Null(flag.Apply(Purging with { Precondition = null }, problems).Precondition);
        Assert.Contains("leave out --purge", Assert.Single(problems));
    }

    [Fact]
    public void Windows_buffers_have_the_layout_of_the_headers()
    {
        static WriteCache? Cache(string state) =>
            StorageDecoder.WriteCacheState(new(Compiled.Bytes($"write-cache-{state}")));
        static bool? CanTrim(string state) => StorageDecoder.TrimEnabled(new(Compiled.Bytes($"trim-{state}")));

        Assert.Equal(Compiled.Bytes("trim"), WindowsTrimHandle.Request(30L << 40, 1 << 30));
        Assert.Equal((true, false), (CanTrim("enabled"), CanTrim("disabled")));
        Assert.All(Enum.GetValues<WriteCache>(), state =>
            Assert.Equal(state, Cache(state.ToString().ToLowerInvariant()))
        );
        Assert.Null(Cache("unknown"));
    }

    private string Refusal(Target target, params string[] consent) =>
        Assert.Throws<NumaIoException>(() => Trim(target, consent)).Message;

    private PurgeStep Trim(Target target, params string[] consent) =>
        Purge.Trim(
            target,
            new WriteGuard(GuardedHost.Request(Purging, consent), _host, _ => true).OpenToTrim,
            CancellationToken.None
        );
}
