using System.Text.RegularExpressions;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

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

    /// <summary>For the first drive that the span does not fit. Past the end of a file, fio would extend it.</summary>
    public static IEnumerable<string> OfSpan(Load load) =>
        load.Drives.Select((_, position) => SpanProblem(load, position)).OfType<string>().Take(1);

    private static string? SpanProblem(Load load, int position)
    {
        var (workload, target) = (load.Workload, load.Drives[position].Target);
        if (workload.Span is not { } span)
        {
            return null;
        }

        var subject = $"The \"span\" of workload '{workload.Name}', {span},";
        if (load.SpanEnd(position) is not { } end)
        {
            return $"{subject} is a share of {target.Path}, whose size is unknown here. Give it as a size, such as \"64GiB\".";
        }

        if (span.Bytes > target.SizeBytes)
        {
            return $"{subject} is more than the {Display.Capacity(target.SizeBytes)} of {target.Path}. Use a smaller size, or a percentage.";
        }

        // One more for the first block, which is never written.
        var least = (workload.Threads + 1L) * workload.BlockSize;
        return end < least
            ? $"{subject} is too small on {target.Path} for {Display.Count(workload.Threads, "thread")} with blocks of {Display.Size(workload.BlockSize)}. Use at least {Display.Size(least)}."
            : null;
    }

    public static IEnumerable<string> OfWrites(Load load) => load.Drives
        .Where(drive => load.Workload.Writes && drive.Target.Kind == TargetKind.File)
        .Select(drive => $"Workload '{load.Workload.Name}' writes, but NumaIo only reads '{drive.Target.Path}', which it did not create. Name a file that does not exist yet.");
}
