namespace NumaIo.Platform.Redfish;

/// <summary>In System Lockdown mode an iDRAC shows every BIOS attribute as read-only, and does not say why.</summary>
internal static class DellLockdown
{
    private const string Manager = RedfishSession.Root + "Managers/iDRAC.Embedded.1/";

    // Newer firmware's place comes first.
    private static readonly string[] Places =
    [
        Manager + "Oem/Dell/DellAttributes/iDRAC.Embedded.1",
        Manager + "Attributes",
    ];

    public static bool IsOn(RedfishSession session) =>
        Places
            .Select(link => session.Send(HttpMethod.Get, link).Body.Text("Attributes", "Lockdown.1.SystemLockdown"))
            .FirstOrDefault(mode => mode is not null) == "Enabled";
}
