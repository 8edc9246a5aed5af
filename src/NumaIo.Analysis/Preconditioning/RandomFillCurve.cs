using NumaIo.Model.Results;

namespace NumaIo.Analysis.Preconditioning;

/// <summary>One drive's rate through its first random fill, in which its write cliff shows.</summary>
public static class RandomFillCurve
{
    /// <summary>For each chunk, the bytes written by its end.</summary>
    public static IEnumerable<(long Bytes, double BytesPerSecond)> Of(IEnumerable<Step> steps, string key)
    {
        long written = 0;
        foreach (var step in steps)
        {
            if (written > 0 && step is FillStep refill && refill.Drives.Any(part => part.Key == key))
            {
                yield break;
            }

            var chunk = (step as RandomFillStep)?.Drives.FirstOrDefault(part => part.Key == key);
            if (chunk is { BytesPerSecond: { } rate })
            {
                written += chunk.Bytes;
                yield return (written, rate);
            }
        }
    }
}
