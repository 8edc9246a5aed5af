using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>Reads a campaign file. Each section of the format has a file of its own.</summary>
public static class CampaignReader
{
    public const string ErrorId = "campaign-invalid";
    public const int CurrentFormat = 1;

    /// <summary>
    /// Adds every problem and still gives the best campaign it can, with defaults in place of bad values, so that the planner can
    /// add its own problems to the same message. Such a campaign must not be run. Only unreadable JSON throws.
    /// </summary>
    public static Campaign Read(byte[] bytes, string fileName, ICollection<string> problems)
    {
        var root = JsonFile.Read(bytes, fileName, ErrorId, problems);
        var campaign = new Campaign { Name = NameOf(fileName), Workloads = [WorkloadSection.Default] };
        if (!root.HasFormatUpTo(CurrentFormat))
        {
            return campaign;
        }

        campaign = campaign with { Name = root["name"].Text() ?? campaign.Name, Description = root["description"].Prose() };
        campaign = TargetSection.Read(root, campaign);
        campaign = SweepSection.Read(root, campaign);
        campaign = ValidationSection.GivesWorkloads(root) ? campaign with { Workloads = [] } : WorkloadSection.Read(root, campaign);
        campaign = RunSection.Read(root, campaign);
        campaign = SoakSection.Read(root, campaign);
        campaign = PreconditionSection.Read(root, campaign);
        campaign = ValidationSection.Read(root, campaign);
        campaign = ApplicationSection.Read(root, campaign);
        root.RefuseUnknownKeys(StrayKeys.AtTop);
        return campaign;
    }

    // Not Path's methods, which know only this OS's separator.
    private static string NameOf(string fileName)
    {
        var name = fileName[(fileName.LastIndexOfAny(['/', '\\']) + 1)..];
        return name.LastIndexOf('.') is > 0 and var dot ? name[..dot] : name;
    }
}
