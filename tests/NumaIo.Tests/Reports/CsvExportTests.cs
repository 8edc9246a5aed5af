using System.Globalization;
using CsvHelper;
using NumaIo.Model.Results;
using NumaIo.Reports;

namespace NumaIo.Tests.Reports;

public class CsvExportTests
{
    [Fact]
    public void Each_point_is_a_row_of_unrounded_figures()
    {
        var rows = Rows(SampleRecords.Small(repeats: 1));
        Assert.Equal(["520000", "1000000", "1600000", "2000000"], rows.Select(row => row["iops"]));
        Assert.Equal(("8", "250000", "7812.5", "92"), (rows[3]["driveCount"], rows[3]["iopsPerDrive"], rows[3]["mibPerSecond"], rows[3]["pinnedKernelPercent"]));
        Assert.Equal(2.0 / 4.16, double.Parse((string)rows[3]["scalingEfficiency"], CultureInfo.InvariantCulture), 12);
    }

    [Fact]
    public void What_was_not_measured_is_empty()
    {
        var row = Rows(SampleRecords.Small().WithRuns(run => SampleRecords.Fail(run)))[0];
        Assert.Equal(("0", "3", "", "", ""), (row["runs"], row["failedRuns"], row["iops"], row["numaProfile"], row["kernelMicrosecondsPerIo"]));
    }

    [Theory]
    [InlineData("=1+1", "'=1+1")]
    [InlineData("+1", "'+1")]
    [InlineData("-1", "'-1")]
    [InlineData("@SUM(A1)", "'@SUM(A1)")]
    [InlineData("\t=1", "'\t=1")]
    [InlineData("a,\"b\"\n=1", "a,\"b\"\n=1")]
    public void Text_never_becomes_a_formula(string name, string cell)
    {
        var row = Rows(SampleRecords.NamedThroughout(name))[0];
        Assert.Equal((cell, cell, cell + "S1"), (row["workload"], row["numaProfile"], row["drives"]));
    }

    private static List<IDictionary<string, object>> Rows(CampaignRecord record)
    {
        using var writer = new StringWriter();
        CsvExport.Write(record.Analysed(), writer);
        using var reader = new CsvReader(new StringReader(writer.ToString()), CultureInfo.InvariantCulture);
        return [.. reader.GetRecords<dynamic>().Cast<IDictionary<string, object>>()];
    }
}
