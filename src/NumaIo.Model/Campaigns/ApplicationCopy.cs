using NumaIo.Model.Machines;

namespace NumaIo.Model.Campaigns;

/// <summary>One process of an application's run, with its placeholders filled in.</summary>
/// <param name="Cpus">Empty when it is not pinned.</param>
public sealed record ApplicationCopy(string Place, int? Node, IReadOnlyList<CpuId> Cpus, IReadOnlyList<string> Command, IReadOnlyDictionary<string, string> Environment)
{
    public const string NodePlaceholder = "{node}";

    /// <summary>Empty when the node that the application names has no CPU that may be used.</summary>
    public static IReadOnlyList<ApplicationCopy> Of(Application application, Machine machine)
    {
        var cpus = machine.Cpus.Where(cpu => cpu.Allowed).ToList();
        var places = application.Where switch
        {
            ApplicationPlace.Anywhere => [("anywhere", cpus)],
            ApplicationPlace.EachL3 => cpus.GroupBy(cpu => cpu.L3).OrderBy(domain => domain.Key).Select(domain => ($"L3 {domain.Key}", domain.ToList())),
            _ => cpus.Where(cpu => application.Where == ApplicationPlace.EachNode || cpu.Node == application.Node)
                .GroupBy(cpu => cpu.Node).OrderBy(node => node.Key).Select(node => ($"node {node.Key}", node.ToList())),
        };
        return [.. places.Select((place, position) => Of(application, place.Item1, place.Item2, position))];
    }

    public static string NoCpus(Application application) => $"The application {application.Name} is to run on node {application.Node}, which has no CPU that NumaIo may use.";

    private static ApplicationCopy Of(Application application, string place, List<Cpu> cpus, int position)
    {
        int? node = application.Where == ApplicationPlace.Anywhere ? null : cpus[0].Node;
        string Fill(string text) => text.Replace("{copy}", $"{position}").Replace(NodePlaceholder, $"{node}").Replace("{cores}", $"{cpus.DistinctBy(cpu => cpu.Core).Count()}");
        return new(
            place,
            node,
            node is null ? [] : [.. cpus.Select(cpu => cpu.Id)],
            [application.Command[0], .. application.Command.Skip(1).Select(Fill)],
            application.Environment.ToDictionary(variable => variable.Key, variable => Fill(variable.Value)));
    }
}
