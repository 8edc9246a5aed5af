namespace NumaIo.Reports.Html;

/// <summary>Text to paste into a shell, with a button that copies it.</summary>
/// <param name="Warning">What it would destroy.</param>
internal sealed record Commands(string Text, string? Warning = null, string? Notes = null);
