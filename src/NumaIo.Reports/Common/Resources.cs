namespace NumaIo.Reports.Common;

/// <summary>The templates and fonts that are embedded in this assembly.</summary>
internal static class Resources
{
    public static IEnumerable<string> Names(string extension) =>
        typeof(Resources).Assembly.GetManifestResourceNames()
            .Where(name => Path.GetExtension(name) == extension)
            .Order(StringComparer.Ordinal);

    public static Stream Open(string name) =>
        typeof(Resources).Assembly.GetManifestResourceStream(name) ?? throw new InvalidOperationException($"{name} is not embedded.");

    public static string Base64(string name)
    {
        using var reader = new BinaryReader(Open(name));
        return Convert.ToBase64String(reader.ReadBytes((int)reader.BaseStream.Length));
    }

    public static string Text(string name)
    {
        using var reader = new StreamReader(Open(name));
        return reader.ReadToEnd();
    }
}
