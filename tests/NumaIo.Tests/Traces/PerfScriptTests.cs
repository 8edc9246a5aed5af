using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;
using NumaIo.Tracing;
using NumaIo.Tracing.Perf;

namespace NumaIo.Tests.Traces;

public class PerfScriptTests
{
    // Synthetic, in the layout of perf 6.1.
    internal static readonly string Script = """
        # hostname : private
        # nrcpus online : 2
        #
          412  100.000000:    1000000 cpu-clock:
        >ffffffff81000010 _raw_spin_lock ([kernel.kallsyms])
        >            1a20 crypt_convert.isra.0 (/lib/modules/6.1.0/kernel/drivers/md/dm-crypt.ko.xz)
        >ffffffff81000020 __submit_bio ([kernel.kallsyms])
        >ffffffff81000030 do_syscall_64 ([kernel.kallsyms])
        >           3ffd3 private (/home/private/fio (deleted))

            0  100.001000:    1000000 cpu-clock:
        >ffffffffc0001000 bfq_finish_request ([bfq])
        >ffffffff81000040 __do_softirq ([kernel.kallsyms])
        >ffffffff81000050 asm_common_interrupt ([kernel.kallsyms])
        >ffffffff81000060 default_idle ([kernel.kallsyms])

            0  100.002000:    1000000 cpu-clock:
        >ffffffff81000070 nvme_irq ([kernel.kallsyms])
        >ffffffff81000050 asm_common_interrupt ([kernel.kallsyms])
        >ffffffff81000040 __do_softirq ([kernel.kallsyms])

            0  100.003000:    1000000 cpu-clock:
        >ffffffff81000060 default_idle ([kernel.kallsyms])

          412  100.003500: PERF_RECORD_LOST lost 17
          412  100.004000:    1000000 cpu-clock:
        >             a40 clock_gettime ([vdso])

          412  100.005000:    1000000 cpu-clock:
        >ffffffff81000080 __schedule ([kernel.kallsyms])
        >ffffffff81000090 irqentry_exit ([kernel.kallsyms])
        >ffffffff81000050 asm_common_interrupt ([kernel.kallsyms])

          412  100.006000:    1000000 cpu-clock:
        >ffffffffc0900000 [unknown] ([unknown])
        >ffffffff810000a0 iommu_dma_map_page ([kernel.kallsyms])


        """.Replace('>', '\t');

    [Fact]
    public void Frames_get_their_module_or_subsystem_and_samples_their_context()
    {
        var profile = Read(Script);

        Assert.Equal(
            [
                "dpc;interrupts!asm_common_interrupt;interrupts!__do_softirq;bfq!bfq_finish_request 1",
                "interrupt;interrupts!asm_common_interrupt;nvme!nvme_irq 1",
                "thread;interrupts!asm_common_interrupt;interrupts!irqentry_exit;scheduler!__schedule 1",
                "thread;iommu!iommu_dma_map_page;unknown 1",
                "thread;kernel!do_syscall_64;block layer!__submit_bio;dm_crypt!crypt_convert;locks!_raw_spin_lock 1",
                "thread;user 1",
            ],
            profile.Folded()
        );
        Assert.Equal((7, 2, 17, 0.001), (profile.Samples, profile.Cpus, profile.LostEvents, profile.IntervalSeconds));
        Assert.Equal(new(0, 1, 1), ModuleSamples.Of(profile).Single(module => module.Name == "dm_crypt").All);
        Assert.Contains("lost events (17)", Assert.Single(profile.Warnings));
        Assert.DoesNotContain("private", JsonFormat.Write(profile));
    }

    [Fact]
    public void A_range_starts_at_the_first_sample() =>
        Assert.Equal(["thread;user 1"], Read(Script, new(0.0025, 0.0045)).Folded());

    [Fact]
    public void Default_fields_without_stacks_are_read_and_cycles_give_no_interval()
    {
        var profile = Read(
            """
                   my prog 2  4120/4121  [001]  7.5:     31000 cycles:P:  ffffffff81000020 blk_mq_submit_bio+0x1f ([kernel.kallsyms])
                     swapper     0 [000]  7.6:     29000 cycles:P:  ffffffff81000060 default_idle+0xb ([kernel.kallsyms])
                         fio  4121 [001]  7.7:         1 block:block_rq_issue:  ffffffff81000020 blk_mq_start_request+0x1f ([kernel.kallsyms])
            """
        );

        Assert.Equal(["thread;block layer!blk_mq_submit_bio 1"], profile.Folded());
        Assert.Equal((2, null, null), (profile.Samples, profile.IntervalSeconds, profile.Cpus));
        Assert.Matches("other events.*: 1.*no stacks", string.Concat(profile.Warnings));
    }

    [Fact]
    public void A_built_in_virtio_driver_is_told_from_the_block_layer() =>
        Assert.Contains(
            "virtio!virtqueue_notify",
            string.Concat(Read(Script.Replace("__submit_bio", "virtqueue_notify", StringComparison.Ordinal)).Folded())
        );

    [Fact]
    public void A_cut_line_is_left_out_with_a_warning() =>
        Assert.Contains(
            "cut or damaged",
            Read(Script[..Script.IndexOf("finish_request", StringComparison.Ordinal)]).Warnings[0]
        );

    [Fact]
    public void Random_damage_gives_a_profile_or_an_error()
    {
        var random = new Random(Effort.Seed);
        string[] insertions = ["", " (", ")", "\n", "\t", ":", "[", "99999999999999999999", "\0", "."];
        for (var round = 0; round < Effort.FuzzRounds; round++)
        {
            var text = Script;
            for (var edits = random.Next(1, 20); edits > 0; edits--)
            {
                var at = random.Next(text.Length - 20);
                text = text.Remove(at, random.Next(20)).Insert(at, insertions[random.Next(insertions.Length)]);
            }

            var failure = Record.Exception(() => JsonFormat.Write(ModuleSamples.Of(Read(text))));
            Assert.True(failure is null or NumaIoException, $"{failure}\n{text}");
        }
    }

    private static CpuProfile Read(string text, TimeRange? range = null) =>
        PerfScriptReader.Read(new StringReader(text), range);
}
