using System.Text.Json;
using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;
using NumaIo.Tracing.Etl;
using static NumaIo.Tests.Traces.EtlWriter;
using static NumaIo.Tests.Traces.MadeTraces;

namespace NumaIo.Tests.Traces;

public class EtlReaderTests
{
    [Theory]
    [InlineData(false, false, false)]
    [InlineData(true, false, true)]
    [InlineData(false, true, true)]
    [InlineData(true, true, false)]
    public void Every_layout_gives_the_same_profile(bool compressed, bool cached, bool imagesLast)
    {
        var profile = Read(Storage(compressed, cached, imagesLast));

        Assert.Equal(StorageStacks, profile.Folded());
        Assert.Equal(
            (80, 70, 4, 0.001),
            (profile.Samples, profile.BusySamples(), profile.Cpus, profile.IntervalSeconds)
        );
        Assert.Equal(0.079, profile.Seconds, 9);
        Assert.Empty(profile.Warnings);
    }

    [Fact]
    public void A_module_is_counted_three_ways_in_each_context()
    {
        var profile = Read(Storage());
        var modules = ModuleSamples.Of(profile).ToDictionary(module => module.Name);

        Assert.Equal(new("storport.sys", new(10, 10, 10), new(0, 20, 20), default), modules["storport.sys"]);
        Assert.Equal(new("stornvme.sys", default, new(0, 0, 20), new(10, 10, 10)), modules["stornvme.sys"]);
        Assert.Equal(new(30, 0, 60), modules["ntoskrnl.exe"].All);
        Assert.Equal((60, 20), (profile.KernelSamples(), profile.NoDriverSamples()));
    }

    [Fact]
    public void A_stored_profile_is_small_and_names_only_the_drivers_that_ran()
    {
        var json = JsonFormat.WriteLine(Read(Storage()));

        Assert.Equal(StorageStacks, JsonSerializer.Deserialize<CpuProfile>(json, JsonFormat.Options)!.Folded());
        Assert.DoesNotMatch("private|unused|SystemRoot", json);
        Assert.InRange(json.Length, 1, 1000);
    }

    [Fact]
    public void A_range_keeps_its_own_samples_with_stacks_defined_after_it()
    {
        var profile = Read(Storage(cached: true), new(0.008, 0.010));

        Assert.Equal(["dpc;ntoskrnl.exe;stornvme.sys;storport.sys;ntoskrnl.exe 2"], profile.Folded());
        Assert.Equal(0.001, profile.Seconds, 9);
        Assert.Contains(
            "between 5 s and 6 s",
            Assert.Throws<NumaIoException>(() => Read(Storage(), new(5, 6))).Message
        );
    }

    // Enough for several batches. CPU 299 is so quiet that its definitions are written long after their uses.
    [Fact]
    public void A_reused_key_takes_the_first_definition_after_its_use_wherever_that_is_in_the_file()
    {
        var random = new Random(Effort.Seed);
        var (uses, expected) = (new int[50], new Dictionary<ulong, long> { [Port] = 0, [Miniport] = 0 });
        var file = Etl(
            trace =>
            {
                trace.ListImages();
                var time = Start;
                void Drop(int key, int cpu)
                {
                    var driver = random.Next(2) == 0 ? Port : Miniport;
                    trace.Define(cpu, time += 2, (ulong)key, [Kernel, driver]);
                    expected[driver] += uses[key];
                    uses[key] = 0;
                }

                for (var index = 0; index < 200_000; index++)
                {
                    var (cpu, key) = (random.Next(2) * 256, random.Next(uses.Length));
                    trace.Sample(cpu, time += 2, Kernel);
                    trace.Key(cpu, time, (ulong)key);
                    uses[key]++;
                    if (key < 40 && random.Next(10) == 0)
                    {
                        Drop(key, random.Next(500) == 0 ? 299 : random.Next(8));
                    }
                }

                Enumerable.Range(0, uses.Length).ToList().ForEach(key => Drop(key, 0));
            },
            cpus: 300
        );

        Assert.Equal(
            [
                $"thread;stornvme.sys;ntoskrnl.exe {expected[Miniport]}",
                $"thread;storport.sys;ntoskrnl.exe {expected[Port]}",
            ],
            Read(file).Folded()
        );
    }

    [Fact]
    public void Samples_that_share_a_key_keep_their_own_context()
    {
        var file = Etl(trace =>
        {
            trace.ListImages();
            for (var index = 0; index < 70_002; index++)
            {
                trace.Sample(0, Start + (2 * index), Port, flags: index % 2);
                trace.Key(0, Start + (2 * index), 1);
            }

            trace.Define(1, Start + 200_000, 1, [Port, Kernel], id: 0x1824);
        });

        Assert.Equal(
            ["dpc;ntoskrnl.exe;storport.sys 35001", "thread;ntoskrnl.exe;storport.sys 35001"],
            Read(file).Folded()
        );
    }

    [Fact]
    public void A_stack_may_come_in_parts_and_in_the_next_buffer()
    {
        var file = Etl(trace =>
        {
            trace.ListImages();
            trace.Sample(1, Start, Kernel);
            trace.Flush(1);
            trace.Sample(2, Start, Miniport);
            trace.Stack(1, Start, Kernel, Port);
            trace.Stack(1, Start, Miniport, Kernel, UserCode);
        });

        Assert.Equal(
            ["thread;ntoskrnl.exe;stornvme.sys;storport.sys;ntoskrnl.exe 1", "thread;stornvme.sys 1"],
            Read(file).Folded()
        );
    }

    [Fact]
    public void An_address_that_two_drivers_held_is_unknown()
    {
        var file = Etl(trace =>
        {
            trace.ListImages();
            trace.Image("later.sys", Port + 0x4000, 0x8000, id: 0x030A);
            trace.Sample(0, Start, Port);
            trace.Sample(0, Start + 1, Port + 0x4000);
            trace.Sample(0, Start + 2, Port + 0x8000);
        });

        Assert.Equal(["thread;later.sys 1", "thread;storport.sys 1", "thread;unknown 1"], Read(file).Folded());
    }

    [Fact]
    public void What_a_trace_lacks_is_said()
    {
        var profile = Read(
            Etl(
                trace =>
                {
                    trace.Interval();
                    trace.Interval(1221);
                    trace.Sample(0, Start, Port);
                    trace.Key(0, Start, 1);
                    trace.Sample(0, Start + 5, Port);
                    trace.Sample(0, Start + 9, Port);
                },
                lostEvents: 12
            )
        );

        Assert.Equal(["thread;unknown 3"], profile.Folded());
        Assert.Equal((12, null), (profile.LostEvents, profile.IntervalSeconds));
        Assert.Matches(
            "lost events .12.*no drivers.*interval changed.*cached stack is missing.*no stack",
            string.Concat(profile.Warnings)
        );
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void A_cut_trace_gives_what_is_whole_and_a_warning(bool compressed)
    {
        var file = Storage(compressed);
        long before = 0;
        for (var length = 0; length < file.Length; length += 8)
        {
            if (TryRead(file[..length]) is not { } profile)
            {
                Assert.Equal(0, before);
                continue;
            }

            Assert.InRange(profile.Samples, before, 80);
            Assert.Contains("cut", profile.Warnings[0]);
            before = profile.Samples;
        }

        Assert.InRange(before, 70, 80);
    }

    [Theory]
    [InlineData(0, 0)]
    [InlineData(0, 4096)]
    [InlineData(0, int.MaxValue)]
    [InlineData(0x30, int.MaxValue)]
    [InlineData(72, 0)]
    public void A_damaged_buffer_costs_only_its_own_samples(int field, int value)
    {
        var file = Etl(trace =>
        {
            for (var index = 0; index < 10; index++)
            {
                trace.Sample(0, Start + index, UserCode);
                trace.Flush(0);
            }
        });
        Put(file, 2048 + field, value);
        var profile = Read(file);

        Assert.Equal(9, profile.Samples);
        Assert.StartsWith("Damaged buffers", profile.Warnings[0]);
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void Random_damage_gives_a_profile_or_an_error_in_little_memory(bool compressed)
    {
        var (random, whole) = (new Random(Effort.Seed), Storage(compressed, cached: true));
        int[] values = [0, 1, -1, 72, 0xFFFF, 15 << 20, int.MaxValue, int.MinValue];
        var read = 0;
        for (var round = 0; round < 5 * Effort.FuzzRounds; round++)
        {
            var file = whole.ToArray();
            for (var edits = random.Next(1, 12); edits > 0; edits--)
            {
                // Buffer headers are a small target.
                var at =
                    random.Next(3) == 0
                        ? (random.Next(file.Length / 1024) * 1024) + (4 * random.Next(18))
                        : random.Next(file.Length - 4);
                Put(file, at, random.Next(2) == 0 ? values[random.Next(values.Length)] : random.Next());
            }

            var before = GC.GetAllocatedBytesForCurrentThread();
            var profile = TryRead(file);
            Assert.InRange(GC.GetAllocatedBytesForCurrentThread() - before, 0, 8 << 20);
            if (profile is not null)
            {
                Assert.InRange(ModuleSamples.Of(profile).Sum(module => module.All.Samples), 0, profile.Samples);
                Assert.StartsWith("{", JsonFormat.WriteLine(profile));
                read++;
            }
        }

        Assert.True(read > Effort.FuzzRounds, $"Only {read} damaged traces were read.");
    }

    // The examples of [MS-XCA], section 3.1.
    [Theory]
    [InlineData("3F0000006162636465666768696A6B6C6D6E6F707172737475767778797A", "abcdefghijklmnopqrstuvwxyz", 1)]
    [InlineData("FFFFFF1F61626317000FFF2601", "abc", 100)]
    public void The_decompressor_and_the_tests_compressor_agree_with_the_specification(
        string packed,
        string text,
        int times
    )
    {
        var plain = System.Text.Encoding.ASCII.GetBytes(string.Concat(Enumerable.Repeat(text, times)));
        var output = new byte[plain.Length];

        Assert.True(Lz77.TryExpand(Convert.FromHexString(packed), output));
        Assert.Equal(plain, output);
        Assert.Equal(packed, Convert.ToHexString(Lz77Packer.Pack(plain)));
    }

    [Fact]
    public void Matches_of_every_length_and_distance_are_expanded()
    {
        var random = new Random(Effort.Seed);
        foreach (var length in Enumerable.Range(0, 320).Concat([65_537, 65_538, 65_539, 70_000]))
        {
            var pattern = new byte[random.Next(1, 40)];
            random.NextBytes(pattern);
            var run = Enumerable
                .Range(0, pattern.Length + length)
                .Select(index => pattern[index % pattern.Length])
                .ToArray();
            byte[] plain = [.. run, 1, 2, 3, .. run.Reverse()];
            var output = new byte[plain.Length];

            Assert.True(Lz77.TryExpand(Lz77Packer.Pack(plain), output));
            Assert.Equal(plain, output);
        }
    }

    private static CpuProfile? TryRead(byte[] file)
    {
        try
        {
            return Read(file);
        }
        catch (NumaIoException)
        {
            return null;
        }
    }
}
