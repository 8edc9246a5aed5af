using System.Collections.Frozen;
using System.Globalization;
using System.Text.RegularExpressions;

namespace NumaIo.Import.Readers;

/// <summary>One spelling for each of fio's options, and which of them make another experiment.</summary>
internal static partial class FioOptionText
{
    private static readonly FrozenDictionary<string, string> Aliases = Pairs(
        "readwrite=rw blocksize=bs blocksize_range=bsrange blocksize_unaligned=bs_unaligned blockalign=ba "
            + "iodepth_batch_submit=iodepth_batch iodepth_batch_complete=iodepth_batch_complete_min io_limit=io_size "
            + "fill_fs=fill_device fileoffset=offset nr_files=nrfiles timeout=runtime iomem=mem mem_align=iomem_align "
            + "ratemin=rate_min ratecycle=rate_cycle wait_for_previous=stonewall disable_bw=disable_bw_measurement "
            + "ss=steadystate ss_dur=steadystate_duration ss_ramp=steadystate_ramp_time ss_interval=steadystate_check_interval"
    );

    private static readonly FrozenDictionary<string, string> Defaults = Pairs(
        "ioengine=psync loops=1 nrfiles=1 randrepeat=1 invalidate=1 do_verify=1 fadvise_hint=1 scramble_buffers=1 "
            + "create_serialize=1 allow_file_create=1 iodepth_batch=1 iodepth_batch_complete_min=1 percentage_random=100 "
            + "random_distribution=random random_generator=tausworthe cpus_allowed_policy=shared io_submit_mode=inline "
            + "file_service_type=roundrobin rw_sequencer=sequential rate_process=linear mem=malloc continue_on_error=none "
            + "thread=0 norandommap=0 sync=0 fsync=0 fdatasync=0 end_fsync=0 fsync_on_close=0 offset=0 offset_increment=0 "
            + "verify=0 refill_buffers=0 zero_buffers=0 overwrite=0 gtod_reduce=0 hipri=0 fixedbufs=0 registerfiles=0 "
            + "sqthread_poll=0 nice=0 unlink=0 rate=0 rate_iops=0 disable_lat=0 disable_clat=0 disable_slat=0"
    );

    private static readonly FrozenSet<string> Sizes = Words(
        "bs bsrange bssplit ba size io_size filesize offset offset_increment iomem_align zonesize zonerange zoneskip"
    );

    // How long a run took, when its jobs started, and how it was named or reported.
    private static readonly FrozenSet<string> Irrelevant = Words(
        "name description runtime ramp_time time_based startdelay stonewall wait_for new_group exitall randseed "
            + "group_reporting unified_rw_reporting percentile_list clat_percentiles lat_percentiles slat_percentiles "
            + "disk_util significant_figures kb_base unit_base per_job_logs write_bw_log write_iops_log write_lat_log "
            + "write_hist_log output output-format status-interval eta eta-newline eta-interval readonly "
            + "allow_mounted_write hostname port"
    );

    public static string Name(string name) => Aliases.GetValueOrDefault(name, name);

    /// <param name="kbBase">With fio's default of 1024, 4k and 4KB are 4,096 bytes and 4KiB is 4,000. With 1000 they swap.</param>
    public static string Value(string name, string value, string? kbBase) =>
        value.Trim() switch
        {
            "" => "1",
            var text when Sizes.Contains(name) => Size().Replace(text, size => Spell(Bytes(size, kbBase == "1000"))),
            var text => text.Replace(", ", ","),
        };

    public static bool Matters(string name, string value) =>
        !Irrelevant.Contains(name)
        && !name.StartsWith("log_", StringComparison.Ordinal)
        && Defaults.GetValueOrDefault(name) != value;

    private static decimal Bytes(Match size, bool swapped)
    {
        var bytes = decimal.Parse(size.Groups["amount"].ValueSpan, CultureInfo.InvariantCulture);
        var power = size.Groups["unit"].Success
            ? "kmgt".IndexOf(size.Groups["unit"].Value, StringComparison.OrdinalIgnoreCase) + 1
            : 0;
        return bytes * (decimal)Math.Pow(size.Groups["iec"].Success == swapped ? 1024 : 1000, power);
    }

    private static string Spell(decimal bytes)
    {
        var power = 0;
        for (; power < 4 && bytes > 0 && bytes % 1024 == 0; power++)
        {
            bytes /= 1024;
        }

        return bytes.ToString("0", CultureInfo.InvariantCulture) + (power == 0 ? "" : "kmgt"[power - 1]);
    }

    private static FrozenSet<string> Words(string text) => text.Split(' ').ToFrozenSet();

    private static FrozenDictionary<string, string> Pairs(string text) =>
        text.Split(' ').Select(pair => pair.Split('=')).ToFrozenDictionary(pair => pair[0], pair => pair[1]);

    [GeneratedRegex(
        @"(?<![\w.])(?<amount>[0-9]{1,15})((?<unit>[kmgt])(?<iec>i)?)?b?(?![\w.%])",
        RegexOptions.IgnoreCase
    )]
    private static partial Regex Size();
}
