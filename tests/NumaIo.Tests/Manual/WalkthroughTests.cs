namespace NumaIo.Tests.Manual;

/// <summary>The reading and matching that <c>QemuWalkthroughTests</c> rests on.</summary>
public class WalkthroughTests
{
    private static readonly ShownCommand Shown = new(
        "numaio results run1",
        "...\n4 drives gave 1,200 IOPS\n(+-0.5%) under nps4, 75% of linear.\n"
    );

    [Fact]
    public void Commands_take_their_output_and_exit_code_from_the_page()
    {
        var page = new Walkthrough(
            "```console\nPS> numaio a\none\nPS> $LASTEXITCODE\n3\n```\ntext\n```console\nPS> numaio b\n```"
        );

        Assert.Equal([new("numaio a", "one\n", "3"), new ShownCommand("numaio b", "")], page.Commands());
    }

    [Fact]
    public void Figures_spacing_and_what_is_left_out_may_differ() =>
        Assert.Null(Shown.Mismatch("progress\n4 drives gave   987.5 IOPS (+-12%) under nps4, 8% of linear.\n"));

    [Theory]
    [InlineData("3 drives gave 1,200 IOPS (+-0.5%) under nps4, 75% of linear.")]
    [InlineData("4 drives made 1,200 IOPS (+-0.5%) under nps4, 75% of linear.")]
    [InlineData("4 drives gave 1,200 IOPS (+-0.5%) under nps2, 75% of linear.")]
    [InlineData("4 drives gave - IOPS (+-0.5%) under nps4, 75% of linear.")]
    [InlineData("4 drives gave 1,200 IOPS (+-0.5%) under nps4, 75% of linear. And more.")]
    public void Counts_words_and_names_may_not(string real) => Assert.StartsWith("4 drives gave", Shown.Mismatch(real));
}
