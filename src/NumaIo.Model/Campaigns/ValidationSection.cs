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
                .. section["require"].Items().SelectMany(entry => Requirements(entry, adds ? [] : campaign.Workloads)),
            ],
        };
        section.RefuseUnknownKeys();
        return campaign with { Validation = settings };
    }

    /// <param name="workloads">Empty when they are not all known yet.</param>
    private static List<Requirement> Requirements(Field entry, IReadOnlyList<Workload> workloads)
    {
        var workload = entry["workload"].Text();
        var names = workloads.Select(known => known.Name).Distinct().ToList();
        if (workload is not null && names.Count > 0 && !names.Contains(workload, StringComparer.OrdinalIgnoreCase))
        {
            entry["workload"].Refuse($"Use the name of a workload: {string.Join(", ", names)}.");
        }

        var limits = DriveSpecReader.Figures(entry, metric => metric.InRequire);
        entry.RefuseUnknownKeys();
        var requirements = limits.ConvertAll(limit => new Requirement(workload, limit.Metric, limit.Figure));
        foreach (var requirement in requirements)
        {
            if (workloads.Any(requirement.Names) && !workloads.Any(requirement.Covers))
            {
                entry[requirement.Metric.Key]
                    .Problem(
                        $"{workload ?? "the campaign"} has no {requirement.Metric.Ios}. Require it of a workload that has, or remove this key."
                    );
            }
        }

        return requirements;
    }
}
