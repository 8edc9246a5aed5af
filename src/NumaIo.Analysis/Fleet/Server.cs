using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Fleet;

/// <summary>One results folder of a fleet. It has an analysis, or the problem that kept it from being read.</summary>
public sealed record Server(string Folder, CampaignAnalysis? Analysis, string? Problem = null)
{
    /// <summary>Unique in its fleet.</summary>
    public string Name { get; init; } = Folder;

    public string? Host => Analysis?.Record.LastBoot?.Machine.Host.Name;

    public string State => Analysis?.Record.State.Word() ?? "unreadable";

    public bool IsComplete => Analysis?.Record.State == CampaignState.Complete;

    public string? Verdict => Analysis?.Verdicts?.Overall.Word();

    public IEnumerable<PointSummary> Measured => Analysis?.Points.Where(point => point.Iops is not null) ?? [];

    /// <summary>Each gets its host's name. Where that is unknown or shared, as much of the folder's path is used as tells them apart.</summary>
    internal static List<Server> Named(IReadOnlyList<Server> servers) =>
        [
            .. servers.Select(server =>
            {
                var rivals = servers
                    .Where(other =>
                        other.Folder != server.Folder
                        && Same(other.Host ?? other.Tail(1), server.Host ?? server.Tail(1))
                    )
                    .ToList();
                var tail = Enumerable
                    .Range(1, server.Folder.Length)
                    .Select(parts => (Parts: parts, Text: server.Tail(parts)))
                    .FirstOrDefault(own => !rivals.Exists(rival => rival.Tail(own.Parts) == own.Text))
                    .Text
                    ?? server.Folder;
                var suffix = rivals.Count == 0 ? "" : $" ({tail})";
                return server with { Name = server.Host is null ? tail : server.Host + suffix };
            }),
        ];

    private static bool Same(string first, string second) => first.Equals(second, StringComparison.OrdinalIgnoreCase);

    private string Tail(int parts) => string.Join('/', Folder.Split('/', '\\').TakeLast(parts));
}
