using System.Text;
using NumaIo.Import.Readers;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Reading;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Reading;

public class CharsetTests
{
    private static readonly string Report = File.ReadAllText(
        Repository.Fixture("diskspd", "2.0.21a/article1-xml.stdout")
    );

    // A few letters in much ASCII are what a detector finds hardest.
    [Theory]
    [InlineData(
        1252,
        "Müller|Größe|café|año|µs|45 °C|a – b|it’s|Données|Århus|Søren|São João|5 €|Intel® Xeon™|a\u00A0b"
    )]
    [InlineData(65001, "😀|Łódź|测试")]
    [InlineData(1251, @"тест\данные|Данные диска")]
    public void A_name_is_read_in_its_code_page_and_in_Unicode(int codePage, string names)
    {
        var ansi = CodePagesEncodingProvider.Instance.GetEncoding(codePage) ?? Encoding.UTF8;
        Encoding[] encodings =
        [
            ansi,
            new UTF8Encoding(false),
            Encoding.UTF8,
            Encoding.Unicode,
            Encoding.BigEndianUnicode,
            Encoding.UTF32,
        ];
        foreach (var name in names.Split('|'))
        {
            foreach (var text in new[] { $$"""{ "name": "{{name}}", "repeats": 3 }""", Report.Replace("a.dat", name) })
            {
                Assert.All(encodings, encoding =>
                    Assert.Equal(text, Charset.Decode([.. encoding.Preamble, .. encoding.GetBytes(text)]))
                );
            }
        }
    }

    [Theory]
    [InlineData("")]
    [InlineData("FFFE")]
    [InlineData("EFBBBF")]
    public void A_mark_alone_is_no_text(string hex) => Assert.Equal("", Charset.Decode(Convert.FromHexString(hex)));

    [Theory]
    [InlineData("utf-16")]
    [InlineData("utf-16BE")]
    public void Utf16_without_a_mark_is_refused_by_name(string name)
    {
        var encoding = Encoding.GetEncoding(name);

        string?[] messages =
        [
            Assert.Throws<NumaIoException>(() => JsonFile.Read(encoding.GetBytes("{ }"), "f.json", "bad", [])).Message,
            Assert.Throws<FormatException>(() => ReportFile.Read("report", encoding.GetBytes(Report))).Message,
            ScorePicker
                .Pick(new ScoreRule(@"(\d+)", "points", true), Charset.Decode(encoding.GetBytes("score 42")))
                .Failure,
        ];

        Assert.All(messages, message => Assert.Contains("UTF-16 without a byte-order mark", message));
    }
}
