using System.Reflection.PortableExecutable;

namespace NumaIo.Engines.Locating;

public static class ProgramFile
{
    /// <summary>False for anything but a 32-bit Windows program.</summary>
    public static bool Is32Bit(string path)
    {
        try
        {
            using var file = File.OpenRead(path);
            return new PEHeaders(file).PEHeader?.Magic == PEMagic.PE32;
        }
        catch (Exception error) when (error is BadImageFormatException or IOException or UnauthorizedAccessException)
        {
            return false;
        }
    }
}
