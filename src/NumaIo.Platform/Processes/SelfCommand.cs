using System.Reflection;
using System.Text.RegularExpressions;

namespace NumaIo.Platform.Processes;

/// <summary>A way to start NumaIo again, later or elsewhere.</summary>
public sealed record SelfCommand(string Executable, IReadOnlyList<string> Arguments, string WorkingFolder)
{
    public static SelfCommand With(IReadOnlyList<string> arguments)
    {
        var executable = Environment.ProcessPath!;
        var hosted = Path.GetFileNameWithoutExtension(executable).Equals("dotnet", StringComparison.OrdinalIgnoreCase);
        var assembly = Path.Combine(AppContext.BaseDirectory, Assembly.GetEntryAssembly()!.GetName().Name + ".dll");
        return new(executable, hosted ? [assembly, .. arguments] : arguments, Environment.CurrentDirectory);
    }

    /// <summary>The arguments as one Windows command line, by the rules of CommandLineToArgvW.</summary>
    public string WindowsArguments() => string.Join(' ', Arguments.Select(WindowsQuoted));

    internal static string WindowsQuoted(string argument) =>
        '"' + Regex.Replace(argument, @"(\\*)(""|\z)", match =>
            match.Groups[1].Value + match.Groups[1].Value + (match.Groups[2].Length > 0 ? "\\\"" : "")) + '"';
}
