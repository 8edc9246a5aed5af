using System.Text.RegularExpressions;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Import.Readers;

/// <summary>The CPU table of a text report.</summary>
/// <param name="Usage">Null unless every row is there.</param>
/// <param name="Topology">From 2.2, which prints a column for each level that has several members.</param>
internal sealed partial record CpuTable(MachineCpu? Mean, IReadOnlyList<CpuUsage>? Usage, IReadOnlyList<Cpu>? Topology)
{
    public const string Heading = @"((Socket|Node|Group|Core|Class)\|)*CPU\|Usage\|User\|Kernel\|Idle";
    private const string Percent = @"[0-9]{1,3}\.[0-9]{2}";
    private const string Figures = $@"{Percent}%\|(?<user>{Percent})%\|(?<kernel>{Percent})%\|";
    private const double Rounding = 0.011;

    public static CpuTable Read(Stretch table, int? count, bool tellsTopology)
    {
        var columns = table.Text[..table.Text.IndexOf("|Usage")].ToString().Split('|');
        var last = table.Find(MeanRow());
        var rows = (last.Success ? table with { End = last.Index } : table).All(Row()).FindAll(row => row.Groups["cell"].Captures.Count == columns.Length);
        int? Cell(Match row, string column) => Array.IndexOf(columns, column) is >= 0 and var at ? int.Parse(row.Groups["cell"].Captures[at].ValueSpan, provider: null) : null;
        var usage = rows.ConvertAll(row => new CpuUsage(Cell(row, "Group") ?? 0, Cell(row, "CPU")!.Value, Figure(row, "user"), Figure(row, "kernel")));
        var mean = last.Success ? new MachineCpu(Figure(last, "user"), Figure(last, "kernel"), count) : null;
        var whole = usage.Count > 0 && usage.DistinctBy(cpu => (cpu.Group, cpu.Index)).Count() == usage.Count && (count is not null ? usage.Count == count
            : mean is not null && Math.Abs(usage.Average(cpu => cpu.Kernel) - mean.Kernel) < Rounding && Math.Abs(usage.Average(cpu => cpu.User) - mean.User) < Rounding);
        if (!whole)
        {
            return new(mean, null, null);
        }

        // Cores are numbered within their group.
        var cores = rows.ConvertAll(row => (Cell(row, "Group"), Cell(row, "Core") ?? Cell(row, "CPU")));
        var topology = rows.Select((row, at) => new Cpu(
            usage[at].Group, usage[at].Index, cores.IndexOf(cores[at]), Cell(row, "Socket") ?? 0, Cell(row, "Node") ?? 0, Cell(row, "Socket") ?? 0));
        return new(mean is null ? null : mean with { Count = usage.Count }, usage, tellsTopology ? [.. topology] : null);
    }

    private static double Figure(Match row, string name) => SqueezedText.Number(row.Groups[name])!.Value;

    [GeneratedRegex(@"avg\.\|" + Figures)]
    private static partial Regex MeanRow();

    [GeneratedRegex(@"(?<=[-%e])((?<cell>[0-9]{1,5})P?\|){1,6}" + Figures)]
    private static partial Regex Row();
}
