using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>A decoded answer, or why there is none.</summary>
internal sealed record Answer<T>(T? Value, int ErrorCode = 0, string? Error = null)
{
    public bool Failed => Error is not null;
}

/// <summary>One round of questions to Windows. Each is asked once, and what stays unknown is collected.</summary>
internal sealed class Inquiry(IProbes probes)
{
    private const string TimedOut = "no answer within";

    private readonly Dictionary<string, ProbeResult> _answers = [];
    private readonly Dictionary<string, ProbeResult> _hung = [];

    public List<Unknown> Unknowns { get; } = [];

    public bool AnythingHung => _hung.Count > 0;

    /// <param name="subject">Who is asked. One that has hung is not asked again, or each question would cost a time-out.</param>
    public Answer<T> Ask<T>(string subject, string question, Func<ProbeResult> ask, Func<RawBuffer, T?> decode)
    {
        var key = $"{subject}|{question}";
        if (!_answers.TryGetValue(key, out var result))
        {
            _answers[key] = result = _hung.GetValueOrDefault(subject) ?? probes.Read(key, ask);
        }

        if (result.Data is null)
        {
            if (result.Error?.StartsWith(TimedOut, StringComparison.Ordinal) == true)
            {
                _hung[subject] = result;
            }

            return new(default, result.ErrorCode, result.Error ?? $"error {result.ErrorCode}");
        }

        try
        {
            return new(decode(new(result.Data)));
        }
        catch (InvalidDataException failure)
        {
            return new(default, Error: failure.Message);
        }
    }

    public Answer<T> Registry<T>(string key, string value, Func<RawBuffer, T?> decode) =>
        Ask($@"HKLM\{key}", value, () => SystemCalls.Registry(key, value), decode);

    /// <summary>The value, with a note when there is none.</summary>
    public T? Note<T>(string what, Answer<T> answer)
    {
        if (answer.Value is null || answer.Failed)
        {
            Unknowns.Add(new(what, answer.Error ?? "Windows reports none"));
        }

        return answer.Value;
    }
}
