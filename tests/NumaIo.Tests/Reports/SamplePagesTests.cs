namespace NumaIo.Tests.Reports;

/// <summary>With NUMAIO_PAGES set to a folder, this also leaves each page there to look at.</summary>
public class SamplePagesTests
{
    public static TheoryData<string> Kinds => SamplePages.Kinds;

    [Theory]
    [MemberData(nameof(Kinds))]
    public void Each_kind_of_page_is_whole_and_labelled_synthetic(string kind)
    {
        var html = SamplePages.Html(kind);
        if (Environment.GetEnvironmentVariable("NUMAIO_PAGES") is { Length: > 0 } folder)
        {
            File.WriteAllText(Path.Combine(Directory.CreateDirectory(folder).FullName, $"{kind}.html"), html);
        }

        Assert.Contains("Synthetic data", html);
        Assert.DoesNotContain("could not be drawn", html);
    }
}
