using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The <c>validation</c> key. Without it a campaign gives no verdicts.</summary>
internal static class ValidationSection
{
    /// <summary>Whether the ratings give all the workloads, so that the <c>workloads</c> key is not needed.</summary>
    public static bool GivesWorkloads(Field root) =>
        !root["workloads"].IsPresent && root["validation"]["addWorkloads"].As(Expect.Boolean) == true;

    public static Campaign Read(Field root, Campaign campaign)
    {
        var section = root["validation"];
        if (!section.IsPresent)
        {
            return campaign;
        }

        var specs = section["specs"].Items();
        var adds = section["addWorkloads"].As(Expect.Boolean) ?? false;
        var settings = new ValidationSettings
        {
            Named = section["specs"].IsPresent,
            SpecNames = [.. specs.Where(spec => !spec.IsObject).Select(spec => spec.Text()).OfType<string>()],
            Specs = section["specs"].IsPresent
                ?
                [
                    .. specs
                        .Where(spec => spec.IsObject)
                        .Select((spec, position) => DriveSpecReader.Read(spec, $"{campaign.Name} spec {position + 1}")),
                ]
                : DriveSpecReader.BuiltIn(),
            OnlyMeasured = section["onlyMeasured"].As(Expect.Boolean) ?? false,
            AddWorkloads = adds,
            Requirements =
            [
                .. section["require"]
                    .Items()
                    .SelectMany(entry => Requirements(entry, campaign, adds ? [] : campaign.Workloads)),
            ],
        };
        section.RefuseUnknownKeys();
        return campaign with { Validation = settings };
    }

    /// <param name="workloads">Empty when they are not all known yet.</param>
    private static List<Requirement> Requirements(Field entry, Campaign campaign, IReadOnlyList<Workload> workloads)
    {
        var workload = entry["workload"].Text();
        var names = workloads.Select(known => known.Name).Distinct().ToList();
        if (workload is not null && names.Count > 0 && !names.Contains(workload, StringComparer.OrdinalIgnoreCase))
        {
            entry["workload"].Refuse($"Use the name of a workload: {string.Join(", ", names)}.");
        }

        var stream = Stream(entry["stream"], campaign, workload);
        var limits = DriveSpecReader.Figures(entry, metric => metric.InRequire);
        entry.RefuseUnknownKeys();
        var requirements = limits.ConvertAll(limit => new Requirement(workload, limit.Metric, limit.Figure)
        {
            Stream = stream,
        });
        foreach (var requirement in requirements)
        {
            // Workloads with streams are always known, since none is made from a rating.
            var known = stream is null ? workloads : campaign.Workloads;
            if (stream is not null && requirement.Metric.IsOfServer)
            {
                entry[requirement.Metric.Key]
                    .Problem("a stream has no such figure. Require it in an entry without \"stream\".");
            }
            else if (known.Any(requirement.Names) && !known.Any(requirement.Covers))
            {
                entry[requirement.Metric.Key]
                    .Problem(
                        $"{stream ?? workload ?? "the campaign"} has no {requirement.Metric.Ios}. Require it of a workload that has, or remove this key."
                    );
            }
        }

        return requirements;
    }

    private static string? Stream(Field field, Campaign campaign, string? workload)
    {
        var names = campaign
            .Workloads.Where(known =>
                workload is null || workload.Equals(known.Name, StringComparison.OrdinalIgnoreCase)
            )
            .SelectMany(known => known.Streams?.Select(stream => stream.Name) ?? [])
            .Distinct()
            .ToList();
        var name = field.Text();
        if (name is null || names.Contains(name, StringComparer.OrdinalIgnoreCase))
        {
            return name;
        }

        field.Refuse(
            names.Count == 0
                ? $"There are no streams in {workload ?? "the campaign"}, so remove this key."
                : $"Use the name of a stream: {string.Join(", ", names)}."
        );
        return null;
    }
}
