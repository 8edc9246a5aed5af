using System.Text.RegularExpressions;
using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The <c>targets</c> key: which drives or files to measure.</summary>
internal static partial class TargetSection
{
    private static readonly EqualityComparer<string> SamePath = EqualityComparer<string>.Create((a, b) => Folded(a!) == Folded(b!), path => Folded(path).GetHashCode());

    public static Campaign Read(Field root, Campaign campaign)
    {
        var targets = root["targets"];
        if (targets.IsPresent && !targets.IsObject)
        {
            targets.Refuse("Use { \"serials\": [\"S1\"] }, { \"files\": [\"D:/a.dat\"] } or { \"scratchFiles\": 2 }, or leave it out for every free NVMe drive.");
            return campaign;
        }

        var (serials, files, scratch, size) = (targets["serials"], targets["files"], targets["scratchFiles"], targets["size"]);
        var choice = new TargetChoice
        {
            Serials = serials.Distinct(field => field.Text(), StringComparer.OrdinalIgnoreCase),
            Files = files.Distinct(FilePath, SamePath),
            ScratchFiles = scratch.As(CampaignValues.DriveCount) ?? 0,
            SizeBytes = size.As(CampaignValues.FileSize),
        };
        targets.RefuseUnknownKeys(StrayKeys.InTargets);

        var given = new[] { serials, files, scratch }.Where(field => field.Items().Count > 0).ToList();
        if (given.Count > 1)
        {
            targets.Problem($"{string.Join(" and ", given.Select(field => field.Path))} cannot be combined. Keep one of them.");
            choice = choice with { Files = given[0] == files ? choice.Files : [], ScratchFiles = 0 };
        }

        // A script whose search found nothing must not end up measuring every drive.
        if (given.Count == 0 && (serials.IsPresent || files.IsPresent))
        {
            (serials.IsPresent ? serials : files).Problem("the list is empty. Fill it in, or remove it to measure every free NVMe drive.");
        }

        if (size.IsPresent && !files.IsPresent && !scratch.IsPresent)
        {
            size.Problem($"{size.Shown} is the size of files to create, but the targets are whole drives. Remove it, or add \"files\" or \"scratchFiles\".");
        }

        return campaign with { Targets = choice };
    }

    private static string? FilePath(Field field)
    {
        var path = field.Text();
        var fix = path?.Replace('\\', '/') switch
        {
            null => null,
            var slashed when Device().IsMatch(slashed) =>
                "It names a drive, volume or device, not a file. Name a drive by its serial number in \"serials\" (numaio topology lists them), or a file such as \"D:/numaio.dat\".",
            var slashed when slashed.EndsWith('/') => "It names a folder. Add a file name, such as numaio.dat.",
            var slashed when slashed.Contains('*') => "Wildcards are not expanded. List each file.",
            _ => null,
        };
        if (fix is null)
        {
            return path;
        }

        field.Refuse(fix);
        return null;
    }

    private static string Folded(string path) => path.Replace('\\', '/').ToUpperInvariant();

    // #1 and D: are DiskSpd's names for a disk and a volume. Of the \\.\ and \\?\ paths, only a long path to a file is let through.
    // /dev/shm holds files, which a run refuses for a better reason.
    [GeneratedRegex(
        @"\A(#|[A-Z]:\z|/{1,2}(\.|\?\??)/(?!(?<=\?/)([A-Z]:|UNC|Volume\{[^/]*\})/.)|/+dev/(?!shm/)|/Device/Harddisk|PhysicalDrive[0-9]+\z)|(\A|/)(CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9])\z",
        RegexOptions.IgnoreCase)]
    private static partial Regex Device();
}
