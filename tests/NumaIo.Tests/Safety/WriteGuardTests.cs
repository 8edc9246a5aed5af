using NumaIo.Engines;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Runner.Requests;
using NumaIo.Runner.Safety;
using NumaIo.Tests.Planning;

namespace NumaIo.Tests.Safety;

public class WriteGuardTests
{
    private static readonly Campaign Writing = Plans.Campaign() with { Workloads = [new() { Name = "mixed", WritePercent = 1 }] };
    private static readonly Machine Planned = Synthetic.Machine(drives: 2);
    private static readonly Load Load = Load.For(Writing, Writing.On(Planned).Points[^1], seed: 0);

    private readonly GuardedHost _host = new(Planned);

    public static TheoryData<string, Func<Drive, Drive>> Changes => new()
    {
        { "the drive there is now S9", drive => drive with { Serial = "S9" } },
        { "the drive there is now S9", drive => drive with { Serial = "S9", InUse = ["unreadable: error 1117"] } },
        { "no drive gives a serial", drive => drive with { Serial = null, InUse = ["partitioned: GPT"] } },
        { "it is now in use: partitioned: GPT", drive => drive with { InUse = ["partitioned: GPT"] } },
        { "it is now in use: unreadable", drive => drive with { InUse = ["unreadable: error 1117", "partitioned: GPT"] } },
        { "its capacity has changed", drive => drive with { CapacityBytes = 1 << 30 } },
    };

    public static TheoryData<string, Func<Drive, Drive>> Silences => new()
    {
        { "no drive gives a serial", drive => drive with { Serial = null } },
        { "it is now in use: unreadable", drive => drive with { InUse = ["unreadable: error 1117"] } },
    };

    [Fact]
    public void Every_written_drive_needs_its_own_serial()
    {
        Assert.Matches(@"S1 \(.*S2 \(.*--destroy-data-on", Assert.Single(Problems(GuardedHost.Request(Writing))));
        Assert.DoesNotContain("S1", Assert.Single(Problems(GuardedHost.Request(Writing, "S1", "S", "S22", "*", "#2", ""))));
        Assert.Empty(Problems(GuardedHost.Request(Writing, "s1", "S2")));
    }

    [Fact]
    public void Preconditioning_needs_consent_even_for_reads()
    {
        Assert.Empty(Problems(GuardedHost.Request(Plans.Campaign())));
        Assert.Contains("even for reads", Assert.Single(Problems(GuardedHost.Request(Plans.Campaign() with { Precondition = new() }))));
    }

    [Fact]
    public void Consent_for_a_drive_that_is_left_out_says_what_is_on_it()
    {
        _host.Machine = Planned.WithDrive("S2", drive => drive with { InUse = [@"mounted: D:\"] });

        Assert.Matches(@"S2 .* mounted: D:\\", Assert.Single(Problems(GuardedHost.Request(Writing, "S1", "S2"))));
    }

    [Fact]
    public void A_validation_of_all_drives_does_not_start_without_one_that_was_named()
    {
        var validating = Writing with { Validation = new() };

        Assert.Contains("names S9, which this machine does not have", Assert.Single(Problems(GuardedHost.Request(validating, "S1", "S2", "S9"))));
        Assert.Empty(Problems(GuardedHost.Request(validating with { Targets = new() { Serials = ["S1", "S2"] } }, "S1", "S2", "S9")));
    }

    [Fact]
    public void Consent_that_the_campaign_has_no_use_for_gets_a_warning() =>
        Assert.Contains("names S9, which", Assert.Single(Consent.Unused(GuardedHost.Request(Writing, "S1", "S2", "S9"), Writing.On(Planned))));

    [Fact]
    public void A_shared_serial_authorises_nothing()
    {
        var plan = Writing.On(Planned) with { Disks = [.. Planned.Drives, Planned.Drives[0] with { Path = "#7" }] };

        Assert.Contains("exactly one disk", Assert.Single(WriteGuard.Problems(GuardedHost.Request(Writing, "S1", "S2"), plan)));
    }

    [Fact]
    public void A_machine_file_authorises_nothing()
    {
        var request = GuardedHost.Request(Writing, "S1", "S2") with { MachineFile = new("corrected.json", Planned) };

        Assert.Contains("machine file", Assert.Single(Problems(request)));
        Assert.Contains("machine file", Assert.Throws<NumaIoException>(() => Guard(request).BeforeLaunch(Load)).Message);
    }

    [Theory]
    [MemberData(nameof(Changes))]
    public void A_drive_that_has_changed_since_the_plan_stops_the_campaign(string reason, Func<Drive, Drive> change)
    {
        var (fresh, started) = (Guard(), Guard());
        started.BeforeLaunch(Load);
        _host.Machine = Planned.WithDrive("S2", change);

        var refusals = new[] { fresh, started }.Select(guard => Assert.Throws<NumaIoException>(() => guard.BeforeLaunch(Load))).ToList();

        Assert.Equal([ExitCode.BadInput, ExitCode.Failed], refusals.Select(refusal => refusal.ExitCode));
        Assert.All(refusals, refusal => Assert.Contains($"S2 at #2: {reason}", refusal.Message));
    }

    [Theory]
    [MemberData(nameof(Silences))]
    public void A_drive_that_stops_answering_is_never_written_and_the_others_go_on(string reason, Func<Drive, Drive> change)
    {
        var guard = Guard();
        guard.BeforeLaunch(Load);
        _host.Machine = Planned.WithDrive("S2", change);

        var silent = Assert.Throws<DriveGoneException>(() => guard.BeforeLaunch(Load));

        Assert.Equal(("S2", false), (silent.Target.Serial, silent.IsCertain));
        guard.BeforeLaunch(Load with { Drives = [Load.Drives[0]] });
        Assert.Contains($"S2 at #2: {reason}", Assert.Throws<NumaIoException>(() => Guard().BeforeLaunch(Load)).Message);
    }

    [Fact]
    public void A_drive_that_vanishes_during_the_campaign_fails_alone()
    {
        var guard = Guard();
        guard.BeforeLaunch(Load);
        _host.Machine = Planned with { Drives = [Planned.Drives[0]] };

        Assert.Equal("S2", Assert.Throws<DriveGoneException>(() => guard.BeforeLaunch(Load)).Target.Serial);
        guard.BeforeLaunch(Load with { Drives = [Load.Drives[0]] });
        Assert.Throws<NumaIoException>(() => Guard().BeforeLaunch(Load));
    }

    [Fact]
    public void A_drive_that_only_gives_no_serial_is_skipped_but_not_taken_for_gone()
    {
        bool IsCertain(Machine now)
        {
            _host.Machine = now;
            return Assert.Throws<DriveGoneException>(() => Guard().BeforeLaunch(Load with { Workload = Synthetic.RandomRead })).IsCertain;
        }

        Assert.False(IsCertain(Planned.WithDrive("S2", drive => drive with { Serial = null })));
        Assert.True(IsCertain(Planned.WithDrive("S2", drive => drive with { Serial = "S9" })));
        Assert.True(IsCertain(Planned with { Drives = [Planned.Drives[0]] }));
    }

    private List<string> Problems(RunRequest request) => [.. WriteGuard.Problems(request, request.Campaign.On(_host.Machine))];

    private WriteGuard Guard(RunRequest? request = null) => new(request ?? GuardedHost.Request(Writing, "S1", "S2"), _host, _ => false);
}
