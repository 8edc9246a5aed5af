using System.Text;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform.Processes;

namespace NumaIo.Runner.Applications;

/// <summary>How one copy of an application ended.</summary>
internal sealed record CopyOutcome(Launch Launch, LaunchOutput Output, CopyResult Result)
{
    private const int ShownCharacters = 1000;

    public static CopyOutcome NotRun(ApplicationCopy copy, string reason) =>
        new(new(copy.Command, null, ""), new([], []), Blank(copy) with { Failure = reason });

    public static CopyOutcome Of(
        Application application,
        ApplicationCopy copy,
        (Launch Launch, LaunchOutput Output) ended,
        string folder
    )
    {
        var (launch, output) = ended;
        var rule = application.Score;
        var file = rule.File is null ? null : Read(Path.Combine(folder, rule.File));
        var (score, failure) = launch.ExitCode switch
        {
            null => (
                null,
                $"It was still running after its time-out of {Display.Time(application.TimeoutSeconds)}, and was stopped"
            ),
            not 0 and var code => (null, $"It ended with exit code {code}"),
            _ when rule.File is not null && file is null => (
                null,
                $"It wrote no {rule.File} that can be read in its working folder"
            ),
            _ => ScorePicker.Pick(rule, Charset.Decode(file ?? output.Stdout)),
        };
        var result = failure is null
            ? Blank(copy) with
            {
                Score = score,
            }
            : Blank(copy) with
            {
                Failure = failure + ".",
                Output = string.Join(
                    '\n',
                    new[] { file ?? [], output.Stdout, output.Stderr }.Select(End).Where(text => text.Length > 0)
                ),
            };

        // The working folder is removed, so the score's file is kept with the output.
        return new(
            launch,
            file is null
                ? output
                : output with
                {
                    Stdout = [.. output.Stdout, .. Encoding.UTF8.GetBytes($"\n==> {rule.File} <==\n"), .. file],
                },
            result
        );
    }

    private static CopyResult Blank(ApplicationCopy copy) =>
        new(copy.Place, copy.Cpus.Count == 0 ? null : CpuId.Describe(copy.Cpus));

    private static string End(byte[] output)
    {
        var text = Charset.Decode(output).ReplaceLineEndings("\n").Trim();
        var end = text.Length > ShownCharacters ? "..." + text[^ShownCharacters..] : text;
        return string.Concat(
            end.EnumerateRunes()
                .Select(letter => Rune.IsControl(letter) && letter.Value is not ('\n' or '\t') ? new Rune('?') : letter)
        );
    }

    private static byte[]? Read(string path)
    {
        try
        {
            return OutputEnd.OfFile(path);
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException or NotSupportedException)
        {
            return null;
        }
    }
}
