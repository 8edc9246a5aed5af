// Stands in for DiskSpd, or for fio when its first argument starts with "--". It does no I/O: every figure is synthetic.
// It honours the gates and the stop event. These environment variables steer it:
//
//   STANDIN_IOPS=N            IOPS of each target (10000). The mean latency follows from the depth, and p99 is twice that.
//   STANDIN_VERSION=V         The version that it reports (DiskSpd 2.2.0, fio 3.33).
//   STANDIN_FAST=1            Report as soon as the gate opens, instead of waiting out the run.
//   STANDIN_LOG=FILE          Append a line for each load: {"pid":1,"arguments":[...]}. Version checks are not logged.
//   STANDIN_NO_IO_URING=1     As fio, refuse io_uring.
//   STANDIN_FAULT=
//     fail                    Report an I/O error and exit 1.
//     fail-silently           Exit 0, having measured nothing.
//     refuse                  Exit 3 before the gate, as for a bad option.
//     stall                   Never reach the gate.
//     late                    As DiskSpd, start 3 s after the gate opens.
//     hang                    Pass the gate and never end. Set NUMAIO_ENGINE_TIMEOUT to be killed sooner.
//     flood                   Write 32 MiB of failed-I/O warnings to stderr and exit 0, as DiskSpd 2.2 does.
//   STANDIN_FAULT_TARGET=TEXT The fault hits only targets whose path contains this.
//   STANDIN_FAULT_AFTER=N     The fault spares the first N loads in STANDIN_LOG.
//   STANDIN_LINGER=FILE       If this file exists when it would end, stay for a minute more, so that only a kill ends it in time.
using NumaIo.StandIn;

var exitCode =
    args is [var first, ..] && first.StartsWith("--", StringComparison.Ordinal) ? Fio.Run(args) : DiskSpd.Run(args);
if (File.Exists(Environment.GetEnvironmentVariable("STANDIN_LINGER")))
{
    Thread.Sleep(TimeSpan.FromMinutes(1));
}

return exitCode;
