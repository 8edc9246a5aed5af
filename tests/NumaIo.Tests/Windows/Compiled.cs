using NumaIo.Platform.Probing;

namespace NumaIo.Tests.Windows;

/// <summary>The synthetic buffers that the C program in tests/native laid out.</summary>
internal static class Compiled
{
    public static string Folder { get; } = Repository.Fixture("windows", "native");

    public static byte[] Bytes(string name) => File.ReadAllBytes(Path.Combine(Folder, name + ".bin"));

    public static RawBuffer Buffer(string name) => new(Bytes(name));
}
