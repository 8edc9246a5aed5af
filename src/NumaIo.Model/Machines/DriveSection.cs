using NumaIo.Model.Reading;

namespace NumaIo.Model.Machines;

/// <summary>The <c>drives</c> of a machine file. Serials may repeat, as they do for the namespaces of one drive.</summary>
internal static class DriveSection
{
    private static readonly ValueRule<int> Node = Expect.Whole(0, ushort.MaxValue) with
    {
        Fix = _ => "Use the number of a NUMA node, or null when it is unknown.",
    };

    public static List<Drive> Read(Field list)
    {
        var drives = new List<Drive>();
        var places = new Dictionary<string, string>(StringComparer.OrdinalIgnoreCase);
        foreach (var field in list.Items())
        {
            var drive = ReadDrive(field);
            if (drive.Path.Length > 0 && !places.TryAdd(drive.Path, field.Path))
            {
                field["path"]
                    .Problem(
                        $"{field["path"].Shown} is already the path of {places[drive.Path]}. Give each drive its own."
                    );
            }

            drives.Add(drive);
        }

        return drives;
    }

    private static Drive ReadDrive(Field field)
    {
        var drive = new Drive
        {
            Serial = field["serial"].Prose()?.Trim() is { Length: > 0 } serial ? serial : null,
            Model = field["model"].Prose(),
            Firmware = field["firmware"].Prose(),
            Path = field.Required("path", "\"#1\"").Text() ?? "",
            Bus = field["bus"].Prose()?.Trim().ToLowerInvariant(),
            Node = field["node"].As(Node),
            CapacityBytes = field["capacityBytes"].As(MachineReader.Bytes),
            SectorBytes = field["sectorBytes"].As(Expect.Whole(0)),
            Driver = field["driver"].Prose(),
            DriverVersion = field["driverVersion"].Prose(),
            Pcie = field["pcie"].IsPresent ? ReadPcie(field["pcie"]) : null,
            InUse = [.. field["inUse"].Items().Select(Reason).OfType<string>()],
            Offline = field["offline"].As(Expect.Boolean),
            ReadOnly = field["readOnly"].As(Expect.Boolean),
            WriteCache = field["writeCache"].As(Expect.Word<WriteCache>()),
            Filters = field["filters"].IsPresent
                ? [.. field["filters"].Items().Select(name => name.Prose()).OfType<string>()]
                : null,
        };
        field.RefuseMisspeltKeys();

        // The node is what people correct, and numaNode is what Windows and Linux call it.
        if (drive.Node is null && field["numaNode"].IsPresent)
        {
            field["numaNode"].Problem("unknown key. Did you mean \"node\"?");
        }

        return drive;
    }

    // Read as text, "inUse": false would mark the drive as in use.
    private static string? Reason(Field field)
    {
        var reason = field.Prose();
        if (reason is not null && (string.IsNullOrWhiteSpace(reason) || Expect.Boolean.Parse(reason) is not null))
        {
            field.Refuse("List the reasons, such as [\"mounted\"], or use [] for a free drive.");
        }

        return reason;
    }

    private static PcieInfo ReadPcie(Field field)
    {
        var pcie = new PcieInfo
        {
            Address = field["address"].Prose(),
            Root = field["root"].Prose(),
            UpstreamPort = field["upstreamPort"].Prose(),
            Speed = field["speed"].As(Expect.Number(0)),
            Width = field["width"].As(Expect.Whole(0)),
            MaxSpeed = field["maxSpeed"].As(Expect.Number(0)),
            MaxWidth = field["maxWidth"].As(Expect.Whole(0)),
            InterruptVectors = field["interruptVectors"].As(Expect.Whole(0)),
        };
        field.RefuseMisspeltKeys();
        return pcie;
    }
}
