using NumaIo.Model.Results;

namespace NumaIo.Store;

/// <summary>How the last run of a campaign ended. A folder without it was interrupted, or is running.</summary>
/// <param name="Steps">How many steps were readable then, so that a lost one is noticed.</param>
internal sealed record FolderStatus(CampaignState State, DateTimeOffset At, int Steps, string? Note);
