using System.Text.RegularExpressions;

namespace NumaIo.Tests.Manual;

/// <summary>A section of docs/walkthroughs.md: the commands after its prompts, and the output that it shows.</summary>
internal sealed class Walkthrough(string markdown)
{
    private const string Prompt = "PS> ";

    public static Walkthrough Titled(string title) =>
        new(
            File.ReadAllText(Repository.At("docs", "walkthroughs.md"))
                .ReplaceLineEndings("\n")
                .Split("\n## ")
                .Single(section => section.StartsWith(title + "\n", StringComparison.Ordinal))
        );

    /// <summary>A command must exit 0, unless <c>$LASTEXITCODE</c> follows it and shows another code.</summary>
    public List<ShownCommand> Commands()
    {
        List<ShownCommand> commands = [];
        foreach (var entry in Blocks("console").SelectMany(block => block.Split(Prompt).Skip(1)))
        {
            var parts = entry.Split('\n', 2);
            if (parts[0] == "$LASTEXITCODE")
            {
                commands[^1] = commands[^1] with { ExitCode = parts[1].Trim() };
            }
            else
            {
                commands.Add(new(parts[0], parts[1]));
            }
        }

        return commands;
    }

    public IEnumerable<string> Blocks(string language) =>
        Regex.Matches(markdown, $"```{language}\n(.*?)```", RegexOptions.Singleline).Select(m => m.Groups[1].Value);
}
