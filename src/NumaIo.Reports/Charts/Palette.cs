namespace NumaIo.Reports.Charts;

/// <summary>The light theme. charts.css gives each of these colours its dark counterpart.</summary>
internal static class Palette
{
    public const string Ink = "#1b2430";
    public const string Muted = "#5a6675";
    public const string Rule = "#c5ccd6";
    public const string Grid = "#e9ecf1";
    public const string Panel = "#f6f8fa";
    public const string White = "#ffffff";
    public const string Alarm = "#b3261e";

    /// <summary>Text on a light series colour, which is light in the dark theme too.</summary>
    public const string OnLight = "#101010";

    /// <summary>Okabe and Ito's colours for colour-blind readers, with their yellow, which fades on white, replaced by grey.</summary>
    public static IReadOnlyList<string> Series { get; } =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#8a8a8a"];

    /// <summary>Ten steps that darken steadily, so that they read in greyscale too.</summary>
    public static IReadOnlyList<string> Heat { get; } =
    ["#eef2f6", "#d5e4f2", "#b7d3ea", "#94bfe0", "#6ea7d4", "#4b8ec5", "#2f73b2", "#1a5899", "#0d3f7a", "#082652"];

    public static string HeatOf(double fraction) => Heat[Math.Clamp((int)(fraction * Heat.Count), 0, Heat.Count - 1)];

    public static string OnHeat(double fraction) => fraction >= 0.6 ? White : Ink;
}
