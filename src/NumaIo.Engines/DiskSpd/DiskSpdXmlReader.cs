using System.Globalization;
using System.Xml;
using System.Xml.Linq;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Engines.DiskSpd;

/// <summary>Reads the XML of DiskSpd 2.0.17a to 2.3 in one pass, skipping the per-thread series that make up most of it.</summary>
public static class DiskSpdXmlReader
{
    private static readonly string[] CountNames =
    [
        "Path",
        "BytesCount",
        "IOCount",
        "ReadCount",
        "WriteCount",
        "AverageLatencyMilliseconds",
        "AverageReadLatencyMilliseconds",
        "AverageWriteLatencyMilliseconds",
        "Iops",
    ];

    public const string Opening = "<Results>";
    public const string Closing = "</Results>";

    private static readonly XmlReaderSettings Settings = new()
    {
        DtdProcessing = DtdProcessing.Prohibit,
        IgnoreWhitespace = true,
        CheckCharacters = false,
    };

    /// <summary>Every result document in the text, whatever surrounds them.</summary>
    /// <exception cref="FormatException">A document is cut short or damaged.</exception>
    public static IReadOnlyList<DiskSpdReport> Read(string text)
    {
        var reports = new List<DiskSpdReport>();
        for (
            var start = text.IndexOf(Opening, StringComparison.Ordinal);
            start >= 0;
            start = text.IndexOf(Opening, start + 1, StringComparison.Ordinal)
        )
        {
            var end = text.IndexOf(Closing, start, StringComparison.Ordinal);
            reports.Add(
                end < 0
                    ? throw new FormatException("The XML is cut short.")
                    : Document(text[start..(end + Closing.Length)])
            );
        }

        return reports;
    }

    /// <summary>The CPUs of an element that has a group and a mask.</summary>
    public static IEnumerable<CpuId> CpusOf(XElement element)
    {
        var mask = (
            element.Attribute("Mask") ?? element.Attribute("Processors") ?? element.Attribute("ActiveProcessorMask")
        )
            is { } hex
            ? Mask(hex.Value)
            : 0;
        var group = (int?)element.Attribute("Group") ?? 0;
        return Enumerable
            .Range(0, 64)
            .Where(index => (mask >> index & 1) == 1)
            .Select(index => new CpuId(group, index));
    }

    internal static ulong Mask(string text) =>
        text is ['0', 'x' or 'X', .. var digits]
        && ulong.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out var mask)
            ? mask
            : throw new FormatException("A CPU mask is not hexadecimal.");

    private static DiskSpdReport Document(string xml)
    {
        // DiskSpd escapes nothing: a path may hold an ampersand, and the power scheme may be named <unknown>.
        using var reader = XmlReader.Create(new StringReader(WithoutPowerScheme(xml).Replace("&", "&amp;")), Settings);
        try
        {
            XElement? system = null;
            XElement? profile = null;
            List<DiskSpdRequest> requests = [];
            List<DiskSpdTimeSpan> spans = [];
            reader.MoveToContent();
            foreach (var name in Children(reader))
            {
                switch (name)
                {
                    case "System":
                        system = Element(reader);
                        break;
                    case "Profile":
                        profile = Element(reader);
                        requests.AddRange(profile.Elements("TimeSpans").Elements("TimeSpan").Select(Request));
                        break;
                    case "TimeSpan":
                        spans.Add(Result(reader) with { Request = requests.ElementAtOrDefault(spans.Count) });
                        break;
                    default:
                        reader.Skip();
                        break;
                }
            }

            return new(
                (string?)system?.Element("Tool")?.Element("Version"),
                (string?)system?.Element("ComputerName"),
                spans
            )
            {
                System = system,
                Profile = profile,
            };
        }
        catch (Exception error) when (error is XmlException or OverflowException or ArgumentException)
        {
            throw new FormatException($"The XML is damaged. {error.Message}", error);
        }
    }

    private static DiskSpdRequest Request(XElement span)
    {
        var affinity = span.Elements("Affinity")
            .Elements()
            .Where(item => item.Attribute("Group") is not null)
            .GroupBy(
                item => (int)item.Attribute("Group")!,
                item => item.Attribute("Mask") is { } mask ? Mask(mask.Value) : 1UL << (int)item.Attribute("Processor")!
            );
        var targets = span.Elements("Targets")
            .Elements("Target")
            .Select(target => new DiskSpdTargetRequest(
                (string?)target.Element("Path") ?? "",
                (long?)target.Element("BlockSize"),
                (int?)target.Element("ThreadsPerFile"),
                (int?)target.Element("RequestCount"),
                (int?)target.Element("WriteRatio"),
                Random: target.Element("Random") is not null,
                Unbuffered: (bool?)target.Element("DisableOSCache") ?? (bool?)target.Element("DisableAllCache") ?? false
            )
            {
                WriteThrough = (bool?)target.Element("WriteThrough")
                    ?? (bool?)target.Element("DisableAllCache")
                    ?? false,
                BypassIo = (string?)target.Element("BypassIO") switch
                {
                    "Partial" => BypassIo.Partial,
                    "Full" => BypassIo.Full,
                    _ => null,
                },
                RandomPercent = (int?)target.Element("RandomRatio") is > 0 and < 100 and var percent ? percent : null,
                Limit = (long?)target.Element("Throughput") is > 0 and var limit ? limit : null,
                ThinkMilliseconds = (int?)target.Element("ThinkTime") is > 0 and var pause ? pause : null,
            });
        return new(
            (int?)span.Element("Duration"),
            (int?)span.Element("Warmup"),
            (long?)span.Element("RandSeed"),
            (int?)span.Element("IoBucketDuration") ?? 1000,
            [.. targets]
        )
        {
            IoRing = span.Element("IoRing") is not null,
            Affinity = affinity.ToDictionary(group => group.Key, group => group.Aggregate((all, mask) => all | mask)),
            CpuList =
            [
                .. span.Elements("Affinity")
                    .Elements("AffinityGroupAssignment")
                    .Select(cpu => new CpuId((int)cpu.Attribute("Group")!, (int)cpu.Attribute("Processor")!)),
            ],
            Unpinned = (bool?)span.Element("DisableAffinity") ?? false,
            PoolThreads = (int?)span.Element("ThreadCount") is > 0 and var threads ? threads : null,
            PoolDepth = (int?)span.Element("RequestCount") is > 0 and var depth ? depth : null,
        };
    }

    private static DiskSpdTimeSpan Result(XmlReader reader)
    {
        var span = new XElement("TimeSpan");
        var counts = new List<DiskSpdCounts>();
        var threads = 0;
        foreach (var name in Children(reader))
        {
            if (name == "Thread")
            {
                counts.AddRange(Only(reader, "Target").Select(_ => Counts(reader, threads)));
                threads++;
            }
            else
            {
                span.Add(Element(reader));
            }
        }

        return new()
        {
            Error = (string?)span.Element("Error"),
            Seconds = Number((string?)span.Element("TestTimeSeconds")) ?? 0,
            Threads = (int?)span.Element("ThreadCount"),
            Counts = counts,
            Cpu = [.. span.Elements("CpuUtilization").Elements("CPU").Select(Usage).OfType<CpuUsage>()],
            MeanCpu =
                span.Element("CpuUtilization")?.Element("Average") is { } mean && Usage(mean) is { } usage
                    ? new(usage.User, usage.Kernel, (int?)span.Element("ProcCount"))
                    : null,
            UsedCpus = [.. span.Elements("EffectiveAffinity").Elements("Group").SelectMany(CpusOf)],
            Latency = DiskSpdLatency.Of(span.Element("Latency")),
            Buckets = span.Elements("Iops")
                .Elements("Bucket")
                .ToDictionary(
                    row => (long)row.Attribute("SampleMillisecond")!,
                    row => Number((string?)row.Attribute("Total")) ?? 0
                ),
        };
    }

    private static DiskSpdCounts Counts(XmlReader reader, int thread)
    {
        var target = new XElement("Target");
        List<(long, double)> buckets = [];
        foreach (var name in Only(reader, CountNames))
        {
            if (name == "Iops")
            {
                buckets.AddRange(Only(reader, "Bucket").Select(_ => Bucket(reader)));
            }
            else
            {
                target.Add(Element(reader));
            }
        }

        long Count(string name) =>
            (long?)target.Element(name) ?? throw new FormatException($"A thread's result has no {name}.");
        return new(
            (string?)target.Element("Path") ?? "",
            Count("BytesCount"),
            Count("IOCount"),
            Count("ReadCount"),
            Count("WriteCount"),
            thread,
            Number((string?)target.Element("AverageLatencyMilliseconds"))
        )
        {
            MeanReadLatencyMs = Number((string?)target.Element("AverageReadLatencyMilliseconds")),
            MeanWriteLatencyMs = Number((string?)target.Element("AverageWriteLatencyMilliseconds")),
            Buckets = buckets,
        };
    }

    private static (long Millisecond, double Iops) Bucket(XmlReader reader)
    {
        var (end, total) = (Number(reader["SampleMillisecond"]), Number(reader["Total"]));
        reader.Skip();
        return ((long)(end ?? 0), total ?? 0);
    }

    private static CpuUsage? Usage(XElement cpu) =>
        Number((string?)cpu.Element("UserPercent")) is { } user
        && Number((string?)cpu.Element("KernelPercent")) is { } kernel
            ? new((int?)cpu.Element("Group") ?? 0, (int?)cpu.Element("Id") ?? 0, user, kernel)
            : null;

    // A division by zero in DiskSpd prints as -nan(ind) or 1.#INF.
    internal static double? Number(string? text) =>
        double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out var value) && double.IsFinite(value)
            ? value
            : null;

    private static XElement Element(XmlReader reader) => (XElement)XNode.ReadFrom(reader);

    private static IEnumerable<string> Only(XmlReader reader, params string[] wanted)
    {
        foreach (var name in Children(reader))
        {
            if (wanted.Contains(name))
            {
                yield return name;
            }
            else
            {
                reader.Skip();
            }
        }
    }

    /// <summary>Stops on each child element, which the caller must read or skip.</summary>
    private static IEnumerable<string> Children(XmlReader reader)
    {
        var depth = reader.Depth;
        var empty = reader.IsEmptyElement;
        reader.Read();
        while (reader.Depth > depth)
        {
            if (reader.NodeType == XmlNodeType.Element)
            {
                yield return reader.LocalName;
            }
            else
            {
                reader.Read();
            }
        }

        if (!empty)
        {
            reader.Read();
        }
    }

    private static string WithoutPowerScheme(string xml) =>
        xml.IndexOf("<PowerScheme", StringComparison.Ordinal) is >= 0 and var start
        && xml.IndexOf("/>", start, StringComparison.Ordinal) is > 0 and var end
            ? xml.Remove(start, end + 2 - start)
            : xml;
}
