using NumaIo.Model.Traces;
using NumaIo.Tracing.Perf;

namespace NumaIo.Tests.Traces;

public class PerfModuleTests
{
    [Fact]
    public void Code_that_perf_prints_as_the_kernels_goes_to_the_module_that_was_loaded_there()
    {
        string[] lines =
        [
            "    0     0.000000: PERF_RECORD_MMAP -1/0: [0xffffffff9f400000(0xe01d32) @ 0xffffffff9f400000]: x [kernel.kallsyms]_text",
            "    0     0.000000: PERF_RECORD_MMAP -1/0: [0xffffffffc04c9000(0x20000) @ 0]: x [dm_crypt]",
            "    0     0.000000: PERF_RECORD_MMAP -1/0: [0xffffffffc04de000(0x4000) @ 0]: x /lib/modules/6.1.0/kernel/crypto/xts.ko.xz",
            "   51    10.000000:    1000000 cpu-clock:",
            "\tffffffff9f500000 crypto_aes_decrypt ([kernel.kallsyms])",
            "\tffffffffc04de43b xts_decrypt ([kernel.kallsyms])",
            "\tffffffffc04ce7e4 crypt_convert ([kernel.kallsyms])",
            "",
            "    7    10.000500: PERF_RECORD_MMAP2 7/7: [0x7f6e2ac2d000(0x16000) @ 0x2000 00:02 99 0]: r-xp /home/someone/a.so",
        ];

        var profile = PerfScriptReader.Read(new StringReader(string.Join('\n', lines)));

        Assert.Equal(
            ["thread;dm_crypt!crypt_convert;xts!xts_decrypt;kernel!crypto_aes_decrypt 1"],
            FoldedText.Lines(profile)
        );
        Assert.Empty(profile.Warnings);
    }
}
