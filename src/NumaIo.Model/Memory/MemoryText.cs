using NumaIo.Model.Text;

namespace NumaIo.Model.Memory;

/// <summary>The words that the console and the report share.</summary>
public static class MemoryText
{
    public static string Of(MemoryScope scope, ThreadLayout layout) => scope switch
    {
        MemoryScope.Core => "one core",
        MemoryScope.L3 => "one L3 domain",
        MemoryScope.Machine => "the machine",
        _ => $"one {scope.Word()}",
    } + (layout == ThreadLayout.PerL3 ? ", a thread per L3" : "");

    public static string Mebibytes(long bytes) => $"{Display.Number(bytes / (double)(1 << 20), bytes < 10 << 20 ? 2 : 0)} MiB";
}
