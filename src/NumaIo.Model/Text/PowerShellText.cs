using System.Text.RegularExpressions;

namespace NumaIo.Model.Text;

/// <summary>Commands as text that pastes into Windows PowerShell 5.1 and PowerShell 7.</summary>
public static partial class PowerShellText
{
    public static string Command(IReadOnlyList<string> command)
    {
        var words = command.Select(Argument).ToList();
        return (words[0].StartsWith('\'') ? "& " : "") + string.Join(' ', words);
    }

    /// <summary>PowerShell treats the typographic single quotes as quotes too.</summary>
    public static string Quote(string text) => "'" + SingleQuote().Replace(text, "$0$0") + "'";

    private static string Argument(string text) => Plain().IsMatch(text) ? text : Quote(text);

    // Bare, a comma builds an array, # starts a comment, and a single-dash option is split at a dot or colon.
    [GeneratedRegex(@"\A(-[A-Za-z][A-Za-z0-9_]*|--[A-Za-z][A-Za-z0-9_=+./-]*|[A-Za-z/][A-Za-z0-9_./\\:-]*)\z")]
    private static partial Regex Plain();

    [GeneratedRegex("['\u2018\u2019\u201A\u201B]")]
    private static partial Regex SingleQuote();
}
