using NumaIo.Model.Machines;
using NumaIo.Platform.Linux;
using NumaIo.Platform.Probing;

namespace NumaIo.Tests.Linux;

/// <summary>A made-up /sys and /proc, with links, that answers discovery's probes on any OS. It starts as one CPU with no NUMA and no disk.</summary>
internal sealed class FakeSysFs : IProbes
{
    public const string Cpus = "/sys/devices/system/cpu";
    public const string Nodes = "/sys/devices/system/node";

    private readonly Dictionary<string, string> _files = new() { [$"{Cpus}/online"] = "0", ["/proc/self/mountinfo"] = "" };
    private readonly Dictionary<string, string> _links = [];
    private readonly HashSet<string> _folders = ["/sys/block"];
    private int _minor;

    /// <summary>Answers by key, which win over the tree.</summary>
    public Dictionary<string, ProbeResult> Answers { get; } = [];

    public List<string> Asked { get; } = [];

    public Machine Discover() => LinuxDiscovery.Discover(this);

    public FakeSysFs Files(string folder, params (string Name, object Text)[] files)
    {
        foreach (var (name, text) in files)
        {
            _files[Real($"{folder}/{name}")] = $"{text}\n";
        }

        return this;
    }

    public FakeSysFs Link(string path, string target)
    {
        _links[path] = target;
        _folders.Add(target);
        return this;
    }

    /// <summary>A blank 1 GiB block device.</summary>
    public FakeSysFs Disk(string name, string? device)
    {
        var folder = $"{device ?? "/sys/devices/virtual"}/block/{name}";
        Link($"/sys/block/{name}", folder).Block(name, folder).Files(folder, ("size", 2097152), ("queue/logical_block_size", 4096));
        Answers[$"signatures /dev/{name}"] = ProbeResult.Of("");
        return device is null ? this : Link($"{folder}/device", device);
    }

    public FakeSysFs Partition(string disk, string name) => Block(name, $"{Real($"/sys/block/{disk}")}/{name}").Files($"/sys/block/{disk}/{name}", ("partition", 1));

    public FakeSysFs Stack(string upper, string lower) => Link($"{Real($"/sys/class/block/{lower}")}/holders/{upper}", Real($"/sys/block/{upper}"))
        .Link($"{Real($"/sys/block/{upper}")}/slaves/{lower}", Real($"/sys/class/block/{lower}"));

    public string NumberOf(string name) => _files[Real($"/sys/class/block/{name}/dev")].Trim();

    public FakeSysFs Mount(string number, string point, string fileSystem, string source, string options = "rw")
    {
        _files["/proc/self/mountinfo"] += $"30 1 {number} / {point} rw shared:1 - {fileSystem} {source} {options}\n";
        _folders.Add(point);
        return this;
    }

    public ProbeResult Read(string key, Func<ProbeResult> ask)
    {
        Asked.Add(key);
        var words = key.Split(' ', 2);
        var path = Real(words[1]);
        var entries = _files.Keys.Concat(_links.Keys).Concat(_folders).Where(entry => (entry + "/").StartsWith(path + "/", StringComparison.Ordinal));
        var text = words[0] switch
        {
            "read" => _files.GetValueOrDefault(path),
            "resolve" when entries.Any() => path,
            "list" when entries.Any() => string.Join('\n', entries.Where(entry => entry != path).Select(entry => entry[(path.Length + 1)..].Split('/')[0]).Distinct()),
            _ => null,
        };
        return Answers.GetValueOrDefault(key) ?? (text is null ? ProbeResult.Failed(2, "No such file or directory") : ProbeResult.Of(text));
    }

    private FakeSysFs Block(string name, string folder)
    {
        var number = $"259:{_minor++}";
        _folders.UnionWith([$"{folder}/holders", $"/dev/{name}"]);
        return Link($"/sys/class/block/{name}", folder).Link($"/sys/dev/block/{number}", folder).Files(folder, ("dev", number));
    }

    private string Real(string path) => path.Split('/').Skip(1).Aggregate("", (real, name) => _links.GetValueOrDefault($"{real}/{name}", $"{real}/{name}"));
}
