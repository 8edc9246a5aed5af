using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Platform.Health;

namespace NumaIo.Tests.Health;

public class HealthWatchTests
{
    [Fact]
    public void A_drive_that_hangs_throws_or_is_replaced_is_unknown_and_costs_the_others_nothing()
    {
        using var source = new Source();
        string[] serials = ["hangs", "throws", "replaced", "good", "sata", "silent", "absent"];
        using var watch = new HealthWatch(
            source,
            path =>
                path switch
                {
                    "replaced" => "other",
                    "silent" or "absent" => null,
                    _ => path,
                },
            path => path == "absent",
            [
                .. serials.Select(serial =>
                    (
                        new Target
                        {
                            Kind = TargetKind.Raw,
                            Serial = serial,
                            Path = serial,
                        },
                        serial is not ("sata" or "silent" or "absent")
                    )
                ),
            ],
            [],
            TimeSpan.FromSeconds(1.5)
        );

        var (drives, log) = watch.Finish();

        Assert.Equal(
            ["no answer within 1.5 s", "broken", "replaced is now another drive", null, null, null, null],
            serials.Select(serial => drives[serial].After?.Unknown)
        );
        Assert.Equal(
            ["good"],
            serials.Where(serial => drives[serial] is { Before.Log: not null, After.Log: not null })
        );
        Assert.Equal(["replaced", "absent"], serials.Where(serial => drives[serial].Missing));
        Assert.Equal("no log", log.Unknown);
    }

    [Fact]
    public void A_reset_of_an_idle_drive_is_tied_to_it()
    {
        static Target Raw(string serial, string path) =>
            new()
            {
                Kind = TargetKind.Raw,
                Serial = serial,
                Path = path,
            };

        using var source = new Source(new OneRecord("4,1,2,-;nvme nvme2: resetting controller"));
        using var watch = new HealthWatch(
            source,
            _ => null,
            _ => false,
            [(Raw("BUSY", "nvme1"), true)],
            [Raw("IDLE", "nvme2")],
            TimeSpan.FromMinutes(1)
        );

        var (drives, log) = watch.Finish();

        Assert.Equal(["IDLE"], Assert.Single(log.Events).Drives);
        Assert.Equal(["BUSY"], drives.Keys);
    }

    [Fact]
    public async Task A_hung_idle_drive_is_waited_for_once_and_not_asked_again_while_it_hangs()
    {
        using var source = new Source();
        var late = new LateAnswers();
        var asked = 0;
        string? Hang(string path)
        {
            Interlocked.Increment(ref asked);
            return source.Read(path).Unknown;
        }

        HealthWatch Watch(TimeSpan limit) =>
            new(
                source,
                Hang,
                _ => false,
                [],
                [
                    new()
                    {
                        Kind = TargetKind.Raw,
                        Serial = "IDLE",
                        Path = "hangs",
                    },
                ],
                limit,
                late
            );
        Watch(TimeSpan.FromMilliseconds(50)).Dispose();
        Programs.WaitUntil(() => asked > 0, "the drive is asked");

        await Task.Run(() => Watch(TimeSpan.FromHours(1)).Dispose()).WaitAsync(TimeSpan.FromMinutes(1));

        Assert.Equal(1, asked);
    }

    [Fact]
    public void A_poll_keeps_the_drives_that_answer_and_does_not_ask_a_hung_one_again()
    {
        using var source = new Source();
        var asked = 0;
        string? Serial(string path)
        {
            Interlocked.Add(ref asked, path == "hangs" ? 1 : 0);
            return path == "swapped" ? "another" : path;
        }

        string[] paths = ["good", "hangs", "throws", "swapped"];
        var drives = paths.Select(path => new Target
        {
            Kind = TargetKind.Raw,
            Serial = path,
            Path = path,
        });
        var poll = new HealthPoll(source, Serial, [.. drives], TimeSpan.FromMilliseconds(500));
        poll.Read();
        Programs.WaitUntil(() => asked > 0, "the drive is asked");

        Assert.Equal(["good"], poll.Read().Select(drive => drive.Key));
        Assert.Equal(1, asked);
    }

    private sealed class OneRecord(string record) : ISystemLogReader
    {
        public SystemLog Read(ILookup<string, string> drives) => new([KernelLogDecoder.Decode(record, drives)!]);

        public void Dispose() { }
    }

    private sealed class Source(ISystemLogReader? log = null) : IHealthSource, IDisposable
    {
        private readonly TaskCompletionSource<HealthReading> _never = new();

        public HealthReading Read(string path) =>
            path switch
            {
                "hangs" => _never.Task.Result,
                "throws" => throw new InvalidDataException("broken."),
                _ => new(new HealthLog()),
            };

        public IReadOnlyList<string> LogNames(string path) => [path];

        public ISystemLogReader OpenLog() => log ?? throw new DllNotFoundException("no log");

        public void Dispose() => _never.SetCanceled();
    }
}
