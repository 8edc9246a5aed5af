using System.Text.RegularExpressions;

namespace NumaIo.Model.Text;

public enum Shell
{
    PowerShell,
    Sh,
}

/// <summary>Commands as text that pastes into the shell of the machine that they are for.</summary>
public static partial class ShellText
{
    public static string Command(this Shell shell, IReadOnlyList<string> command) =>
        shell == Shell.PowerShell ? PowerShellText.Command(command) : string.Join(' ', command.Select(ShWord));

    public static string Quote(this Shell shell, string text) =>
        shell == Shell.PowerShell
            ? PowerShellText.Quote(text)
            : $"'{text.Replace("'", @"'\''", StringComparison.Ordinal)}'";

    public static string SetVariable(this Shell shell, string name, string value) =>
        (shell, PlainVariable().IsMatch(name)) switch
        {
            (Shell.PowerShell, true) => $"$env:{name} = {shell.Quote(value)}",
            (Shell.PowerShell, false) =>
                $"[Environment]::SetEnvironmentVariable({shell.Quote(name)}, {shell.Quote(value)})",
            (_, true) => $"export {name}={shell.Quote(value)}",
            _ => $"export {shell.Quote($"{name}={value}")}",
        };

    // A first word with an equals sign would set a variable.
    private static string ShWord(string text, int position) =>
        PlainInSh().IsMatch(text) && (position > 0 || !text.Contains('=')) ? text : Shell.Sh.Quote(text);

    [GeneratedRegex(@"\A[A-Za-z0-9_./-][A-Za-z0-9_@%+=:,./-]*\z")]
    private static partial Regex PlainInSh();

    [GeneratedRegex(@"\A[A-Za-z_][A-Za-z0-9_]*\z")]
    private static partial Regex PlainVariable();
}
