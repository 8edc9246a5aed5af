using System.Text;
using CsCheck;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Reading;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Reading;

public class JsonFileTests
{
    [Theory]
    [InlineData("utf-8", true, "\r\n")]
    [InlineData("utf-16", true, "\r\n")]
    [InlineData("utf-32", true, "\n")]
    [InlineData("utf-16BE", true, "\r")]
    [InlineData("latin1", false, "\r\n")]
    public void Any_encoding_and_line_ending_gives_the_same_values_and_lines(string name, bool marked, string newline)
    {
        var encoding = Encoding.GetEncoding(name);
        var text = "// Prüfung\n{\n  \"NAME\": \"Größe\", /* a\n comment */\n  \"count\": \"x\",\n}\n// end".Replace(
            "\n",
            newline,
            StringComparison.Ordinal
        );
        var problems = new List<string>();
        var root = JsonFile.Read(
            [.. marked ? encoding.GetPreamble() : [], .. encoding.GetBytes(text)],
            "f.json",
            "bad",
            problems
        );

        Assert.Equal("Größe", root["name"].Text());
        Assert.Null(root["count"].As(Expect.Whole(1, 9)));
        Assert.Equal(["f.json line 5, count: \"x\" is not valid. Use a whole number from 1 to 9."], problems);
    }

    [Theory]
    [InlineData("{\n  \"é\": \"D:\\data\" }", "f.json line 2, column 12")]
    [InlineData("""{ "a": "D:\data" }""", "Double each backslash")]
    [InlineData("""{ "a": "C:\users" }""", "Double each backslash")]
    [InlineData("""{ "a": "D:\", "b": 1 }""", "Double each backslash")]
    [InlineData("{ \u201Ca\u201D: 1 }", "curly quotes")]
    [InlineData("{ \"a\": \"b\u201D,\n \"c\": 1 }", "curly quotes")]
    [InlineData("""{ "a": 1,5 }""", "decimals with a point")]
    [InlineData("""{ "a": 08 }""", "leading zero")]
    [InlineData("""{ "a": 4k }""", "in double quotes")]
    [InlineData("""{ a: 4 }""", "in double quotes")]
    [InlineData("""{ 'a': 4 }""", "not single ones")]
    [InlineData("""{ "a": True }""", "lower case")]
    [InlineData("""{ "a": $false }""", "lower case")]
    [InlineData("""{ "a" = 4 }""", "PowerShell table")]
    [InlineData("{ # note\n }", "comment with //")]
    [InlineData("{ \"a\": 1\n \"b\": 2 }", "comma or a colon is missing")]
    [InlineData("{\u00A0\"a\": 1 }", "U+00A0")]
    [InlineData("""{ "a": [1, 2""", "ends too soon")]
    [InlineData("""{ "a": [1, 2,""", "ends too soon")]
    [InlineData("""{ "a": 1 } }""", "follows the closing brace")]
    [InlineData("""{ "a": "\ud800" }""", "not valid JSON")]
    [InlineData("```json\n{}\n```", "backticks")]
    [InlineData("""{ "a": NaN }""", "finite number")]
    [InlineData("<Results/>", "the file you meant")]
    [InlineData("[1]", "one JSON object")]
    [InlineData("// nothing", "f.json")]
    [InlineData(" \r\n", "is empty")]
    public void A_syntax_error_says_what_to_change(string text, string expected) =>
        Assert.Contains(expected, Refusal(Encoding.UTF8.GetBytes(text)));

    [Fact]
    public void Size_and_nesting_have_limits()
    {
        Assert.Contains("limit of 16MiB", Refusal(new byte[JsonFile.MaxBytes + 1]));
        Assert.Contains("limit of 32 levels", Refusal(Encoding.UTF8.GetBytes(new string('[', 100_000))));
    }

    [Fact]
    public void A_damaged_file_is_read_or_refused_but_never_crashes_a_reader()
    {
        var campaign = Encoding.UTF8.GetString(BuiltInProfiles.Find(BuiltInProfiles.Campaigns, "quick")!);
        var machine = JsonFormat.Write(Synthetic.Machine(cores: 2, nodes: 1, drives: 1));
        var insert = Gen.OneOfConst(
            "",
            "\"",
            "\\",
            "\\ud800",
            "{",
            "}",
            "[",
            "]",
            ",",
            ":",
            "\n",
            "/*",
            "-",
            "1e999",
            "99999999999999999999",
            "null",
            "[]",
            "{}",
            "é"
        );
        Gen.Select(Gen.Bool, Gen.Int[0, 100_000], Gen.Int[0, 12], insert)
            .Sample(
                (isMachine, place, cut, text) =>
                {
                    var source = isMachine ? machine : campaign;
                    var at = place % (source.Length - cut + 1);
                    var bytes = Encoding.UTF8.GetBytes(source[..at] + text + source[(at + cut)..]);
                    var error = Record.Exception(() =>
                        isMachine ? MachineReader.Read(bytes, "f.json") : CampaignReader.Read(bytes, "f.json", [])
                    );
                    Assert.True(
                        error is null
                            || (
                                error is NumaIoException
                                && error.Message.Contains("f.json line", StringComparison.Ordinal)
                            ),
                        error?.ToString()
                    );
                },
                iter: 4000,
                threads: 1
            );
    }

    private static string Refusal(byte[] bytes)
    {
        var error = Assert.Throws<NumaIoException>(() => JsonFile.Read(bytes, "f.json", "bad", []));
        Assert.Equal("bad", error.Id);
        return error.Message;
    }
}
