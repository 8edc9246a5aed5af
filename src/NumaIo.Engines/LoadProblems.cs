using System.Text.RegularExpressions;
using NumaIo.Model.Machines;

namespace NumaIo.Engines;

/// <summary>The checks that both engines make.</summary>
internal static class LoadProblems
{
    private const string TypographicDashes = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uFE63\uFF0D";

    /// <summary>An allow-list, because both engines take any stray word for a target and have many options that write or run programs.</summary>
    public static IEnumerable<string> OfExtraArguments(Load load, Regex allowed, string choices) =>
        load.ExtraArguments.Where(argument => !allowed.IsMatch(argument)).Select(argument => $"The extra argument '{argument}' " + argument switch
        {
            _ when argument.Any(TypographicDashes.Contains) => "has a typographic dash, as text pasted from a document often does. Retype it with a plain hyphen (-).",
            _ when argument.Any(char.IsWhiteSpace) => "contains a space. Give each option as an entry of its own, with its value attached.",
            _ when !argument.StartsWith('-') => "is not an option, so the engine would take it for a target. Name drives and files under \"targets\".",
            _ => $"is not allowed: it could add a target, a write or a file, or change what the campaign sets. Allowed: {choices}.",
        });

    public static IEnumerable<string> OfWrites(Load load) => load.Drives
        .Where(drive => load.Workload.Writes && drive.Target.Kind == TargetKind.File)
        .Select(drive => $"Workload '{load.Workload.Name}' writes, but NumaIo only reads '{drive.Target.Path}', which it did not create. Name a file that does not exist yet.");
}
