using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Detaching;
using NumaIo.Store;

namespace NumaIo.Runner.Bios;

/// <summary>Says that a campaign has left the BIOS changed, and how to restore it. It follows from the steps, so it holds however the campaign ended.</summary>
public static class RestoreNotice
{
    /// <summary>Null when there is nothing to restore.</summary>
    public static string? For(ResultsFolder folder, BiosHistory history) =>
        history.NeedsRestoring
            ? $"The BIOS is not yet as the campaign found it. To put it back, run this, and restart if it says so:\n  {Resumption.Abandon(folder)}\nOr set by hand: {Originals(history)}."
            : null;

    /// <summary>The folder's note, with the notice if it is due and the note lacks it, as after a stop or a kill.</summary>
    public static string? NoteOf(CampaignRecord record, ResultsFolder folder) => Appended(record.Note, record, folder);

    public static NumaIoException AddedTo(NumaIoException error, ResultsFolder folder)
    {
        try
        {
            return folder.HasCampaign
                ? new(error.Id, Appended(error.Message, folder.Read(), folder)!, error.ExitCode, error)
                : error;
        }
        catch (Exception unreadable) when (unreadable is NumaIoException or IOException or UnauthorizedAccessException)
        {
            return error;
        }
    }

    internal static string Originals(BiosHistory history) =>
        string.Join(", ", history.Originals.Select(pair => $"{pair.Key} = {pair.Value}"));

    private static string? Appended(string? text, CampaignRecord record, ResultsFolder folder)
    {
        var alreadySaid = text?.Contains("--abandon", StringComparison.Ordinal) == true;
        if (alreadySaid || record.State == CampaignState.Running || For(folder, new(record.Steps)) is not { } notice)
        {
            return text;
        }

        return text is null ? notice : $"{text}\n{notice}";
    }
}
