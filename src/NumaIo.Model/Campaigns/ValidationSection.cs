using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The <c>validation</c> key. Without it a campaign gives no verdicts.</summary>
internal static class ValidationSection
{
    public static Campaign Read(Field root, Campaign campaign)
    {
        var section = root["validation"];
        if (!section.IsPresent)
        {
            return campaign;
        }

        var specs = section["specs"].Items();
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
            Requirements = [.. section["require"].Items().SelectMany(entry => Requirements(entry, campaign))],
        };
        section.RefuseUnknownKeys();
        return campaign with { Validation = settings };
    }

    private static List<Requirement> Requirements(Field entry, Campaign campaign)
    {
        var workload = entry["workload"].Text();
        var names = campaign.Workloads.Select(known => known.Name).Distinct().ToList();
        if (workload is not null && !names.Contains(workload, StringComparer.OrdinalIgnoreCase))
        {
            entry["workload"].Refuse($"Use the name of a workload: {string.Join(", ", names)}.");
        }

        var limits = DriveSpecReader.Figures(entry, metric => metric.InRequire);
        entry.RefuseUnknownKeys();
        var requirements = limits.ConvertAll(limit => new Requirement(workload, limit.Metric, limit.Figure));
        foreach (var requirement in requirements)
        {
            if (campaign.Workloads.Any(requirement.Names) && !campaign.Workloads.Any(requirement.Covers))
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
