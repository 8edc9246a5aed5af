using System.Text.Json.Nodes;

namespace NumaIo.Benchmarks;

/// <summary>Read-only loop devices over the benchmark's own files. Linux counts I/O by device, so files on one would give a single counter.</summary>
internal sealed class LoopDrives(Bench bench) : IDisposable
{
    private readonly List<string> _devices = [];

    public static bool CanBeMade => Environment.IsPrivilegedProcess && File.Exists("/dev/loop-control");

    /// <summary>Gives the name of a machine file that has these drives and no others.</summary>
    public string Attach(string[] files)
    {
        var drives = new JsonArray();
        foreach (var file in files)
        {
            var device = bench.Run(["losetup", "--find", "--show", "--read-only", file]).Trim();
            _devices.Add(device);
            drives.Add(
                new JsonObject
                {
                    ["serial"] = $"LOOP{_devices.Count}",
                    ["path"] = device,
                    ["bus"] = "nvme",
                    ["capacityBytes"] = new FileInfo(bench.At(file)).Length,
                }
            );
        }

        var machine = bench.Json(bench.Linux.Command("topology", "--json"));
        machine["synthetic"] = true;
        machine["drives"] = drives;
        File.WriteAllText(bench.At("loops.json"), machine.ToJsonString());
        return "loops.json";
    }

    public void Dispose() => _devices.ForEach(device => bench.Run(["losetup", "--detach", device]));
}
