using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;
using System.Text.RegularExpressions;
using DiffEngine;

namespace NumaIo.Tests.Snapshots;

/// <summary>Commands and all that they printed and wrote, as one text to compare with its approved copy.</summary>
internal sealed class Transcript : IDisposable
{
    private static readonly Lazy<string> Version = new(() => Programs.Cli("--version").Stdout.Trim());

    private readonly StringBuilder _text = new();

    static Transcript() => DiffRunner.Disabled = true;

    public TempFolder Temp { get; } = new();

    public void Run(params string[] arguments)
    {
        var finished = CommandLine.Run(arguments);
        Add($"numaio {string.Join(' ', arguments)} (exit code {finished.ExitCode})", finished.Stdout);
        if (finished.Stderr.Length > 0)
        {
            Add("stderr", finished.Stderr);
        }
    }

    public void RunAsTextAndJson(params string[] arguments)
    {
        Run(arguments);
        Run([.. arguments, "--json"]);
    }

    /// <summary>Hides when a folder was made, for one that the test has just made.</summary>
    public void ScrubTimes()
    {
        var text = Regex.Replace(_text.ToString(), "(?<=\"(started|finished)At\": \")[^\"]+", "{time}");
        _text.Clear().Append(text);
    }

    public void Add(string heading, string body) =>
        _text
            .Append("==== ")
            .Append(heading)
            .Append('\n')
            .Append(body.ReplaceLineEndings("\n").TrimEnd())
            .Append("\n\n");

    public void AddFile(string path) => Add(path, File.ReadAllText(path));

    public void AddReport(string path) => Add(path, VisibleText.Of(File.ReadAllText(path)));

    public Task Verify(string name, [CallerFilePath] string testFile = "")
    {
        var subject = Path.GetFileNameWithoutExtension(testFile).Replace("Snapshots", "", StringComparison.Ordinal);

        // A release build maps source paths away, so Verify is told where the checkout is.
        var folder = Repository.At("tests", "NumaIo.Tests", "Snapshots");
        return Verifier
            .Verify(Scrub(_text.ToString()), sourceFile: Path.Combine(folder, "Transcript.cs"))
            .UseDirectory(Path.Combine(folder, "Approved"))
            .UseFileName($"{subject}.{name}");
    }

    public void Dispose() => Temp.Dispose();

    private string Scrub(string text)
    {
        text = ScrubFolder(text, Temp.Root, "{temp}");
        text = ScrubFolder(text, Repository.Fixture(), "{fixtures}");

        // A scratch file is named after the path of its results folder.
        text = Regex.Replace(text, "numaio-[0-9a-f]{8}-", "numaio-{hash}-");
        text = text.Replace($"NumaIo {Version.Value}", "NumaIo {version}", StringComparison.Ordinal);

        // The last digits of a double depend on the system's maths library.
        text = Regex.Replace(text, @"(?<![\w:.])\d+\.\d{9,}", number => Rounded(number.Value));
        text = Regex.Replace(text, " +$", "", RegexOptions.Multiline);
        return FoldJson(text).TrimEnd();
    }

    private static string Rounded(string number) =>
        double.Parse(number, CultureInfo.InvariantCulture).ToString("G10", CultureInfo.InvariantCulture);

    // A path is written plainly, escaped for JSON, or escaped for fio, and PowerShell quotes one that holds a space.
    private static string ScrubFolder(string text, string folder, string name)
    {
        var parts = folder.Split(Path.DirectorySeparatorChar).Select(part => Regex.Escape(part).Replace(":", @"\\*:"));
        var path = string.Join(@"[\\/]+", parts) + @"(?<rest>([\\/]+[\w.-]+)*)";
        return Regex.Replace(text, path, match => name + Regex.Replace(match.Groups["rest"].Value, @"\\+", "/"));
    }

    // Innermost objects and arrays, and lists of CPUs, go on one line each to keep the snapshots short.
    private static string FoldJson(string text) =>
        Regex.Replace(text, @"""cpus"": \[[^\]]+\]|[\[{]\n( +[^\]} ].*(?<![\[{])\n)+ +[\]}]", match =>
            Regex.Replace(match.Value, @"\n +", " ")
        );
}
