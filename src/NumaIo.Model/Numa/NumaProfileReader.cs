using System.Text.RegularExpressions;
using NumaIo.Model.Reading;
using NumaIo.Model.Text;

namespace NumaIo.Model.Numa;

/// <summary>Reads a NUMA profile file, reporting every problem at once.</summary>
public static partial class NumaProfileReader
{
    public const string ErrorId = "numa-profile-invalid";

    private const int MostDomains = 16;

    public static NumaProfile Read(byte[] bytes, string fileName)
    {
        List<string> problems = [];
        var root = JsonFile.Read(bytes, fileName, ErrorId, problems);
        root.HasFormatUpTo(1);
        var name = root.Required("name", "\"my-nps4\"");
        var profile = new NumaProfile
        {
            Name = name.Text()?.ToLowerInvariant() ?? "",
            Description = root["description"].Prose(),
            Processor = root["processor"].As(Expect.Word<ProcessorFamily>()),
            MemoryDomainsPerPackage = root.Required("memoryDomainsPerPackage", "4").As(Expect.Whole(0, MostDomains)) ?? 0,
            L3AsNode = root["l3AsNode"].As(Expect.Boolean) ?? false,
            Bios = ReadBios(root["bios"]),
        };

        // The name starts every point id, where "any" stands for no profile.
        if (profile.Name.Length > 0 && (profile.Name == "any" || !PlainName().IsMatch(profile.Name)))
        {
            name.Refuse("Use letters, digits, dots, hyphens and underscores, and a name other than \"any\".");
        }

        root.RefuseUnknownKeys();
        NumaIoException.ThrowIfAny(ErrorId, $"NUMA profile {fileName}", problems);
        return profile;
    }

    internal static Dictionary<BiosVendor, IReadOnlyList<BiosSetting>> ReadBios(Field bios)
    {
        var vendors = Enum.GetValues<BiosVendor>()
            .Select(vendor => (Vendor: vendor, Attributes: bios[vendor.Word()].Entries()))
            .Where(vendor => vendor.Attributes.Count > 0)
            .ToDictionary(vendor => vendor.Vendor, vendor => (IReadOnlyList<BiosSetting>)[.. vendor.Attributes.Select(ReadSetting)]);
        bios.RefuseUnknownKeys();
        return vendors;
    }

    private static BiosSetting ReadSetting((string Key, Field Value) attribute)
    {
        var names = attribute.Key.Split('|', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries);
        if (names.Length == 0 || attribute.Value.Items().Count == 0)
        {
            attribute.Value.Problem("an attribute needs a name and a value, such as \"NumaNodesPerSocket\": \"4\".");
        }

        return new(names, attribute.Value.Distinct<string>(value => value.Text(), StringComparer.Ordinal));
    }

    [GeneratedRegex(@"\A[a-z0-9][a-z0-9._-]*\z")]
    private static partial Regex PlainName();
}
