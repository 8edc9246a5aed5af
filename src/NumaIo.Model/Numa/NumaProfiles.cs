using NumaIo.Model.Reading;

namespace NumaIo.Model.Numa;

/// <summary>The contents of profiles/numa.</summary>
public static class NumaProfiles
{
    // SMT is set beside any profile, so its file is not one.
    private const string SmtFile = "smt";

    public static IReadOnlyList<NumaProfile> BuiltIn { get; } =
        [.. BuiltInProfiles.Names(BuiltInProfiles.Numa).Where(name => name != SmtFile).Select(name => NumaProfileReader.Read(Bytes(name), name))];

    /// <summary>The user's own profiles come first, and replace built-in ones of the same name.</summary>
    public static IReadOnlyList<NumaProfile> With(IEnumerable<NumaProfile> own) => [.. own.Concat(BuiltIn).DistinctBy(profile => profile.Name)];

    /// <summary>The BIOS attributes that turn SMT on or off.</summary>
    public static IReadOnlyDictionary<BiosVendor, IReadOnlyList<BiosSetting>> Smt(bool on)
    {
        List<string> problems = [];
        var settings = NumaProfileReader.ReadBios(JsonFile.Read(Bytes(SmtFile), SmtFile, NumaProfileReader.ErrorId, problems)[on ? "on" : "off"]);
        NumaIoException.ThrowIfAny(NumaProfileReader.ErrorId, SmtFile, problems);
        return settings;
    }

    private static byte[] Bytes(string name) => BuiltInProfiles.Find(BuiltInProfiles.Numa, name)!;
}
