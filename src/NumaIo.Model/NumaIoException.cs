namespace NumaIo.Model;

/// <summary>An error for the user: a stable kebab-case id, and a message that names the cause and the fix.</summary>
public sealed class NumaIoException(string id, string message, ExitCode exitCode = ExitCode.BadInput, Exception? cause = null)
    : Exception(message, cause)
{
    public string Id { get; } = id;

    public ExitCode ExitCode { get; } = exitCode;

    /// <summary>Reports every problem at once, so that the user fixes them in one pass.</summary>
    public static void ThrowIfAny(string id, string subject, IReadOnlyCollection<string> problems)
    {
        if (problems.Count > 0)
        {
            var heading = problems.Count == 1 ? $"{subject} has a problem:" : $"{subject} has {problems.Count} problems:";
            throw new NumaIoException(id, heading + string.Concat(problems.Select(problem => "\n  - " + problem)));
        }
    }
}
