namespace NumaIo.Model.Results;

/// <summary>What was found on reading a trial chart back: pixels of its line and its title in the PNG, and the title in the SVG.</summary>
public sealed record ChartSample(int LinePixels, int TitlePixels, bool SvgHasTitle);
