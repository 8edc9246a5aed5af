using System.IO.Compression;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Engines;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Disks;
using NumaIo.Runner.Steps;

namespace NumaIo.Tests.Preconditioning;

/// <summary>Takes a real engine through one pass over a file that stands for a drive, and checks each chunk's claim against the file's bytes.</summary>
internal static class FillCoverage
{
    private const int Size = (20 << 20) + 4096;

    /// <param name="throttle">An argument that holds the engine to about 100 writes a second, so that the pass takes several chunks.</param>
    public static void Check(IEngine engine, string file, string enginePath, string throttle, Func<Load, DriveResult> launch)
    {
        var target = new Target { Kind = TargetKind.Raw, Path = enginePath, SizeBytes = Size };
        var (image, chunks) = (new byte[Size], 0);
        for (var progress = new FillProgress(Size); progress.CoveredBytes < Size; chunks++)
        {
            Assert.InRange(chunks, 0, 30);
            File.WriteAllBytes(file, new byte[Size]);
            var piece = progress.Next(target);
            var load = Fill.LoadOf(new FillWork([piece], [progress]) { Fill = 1, Seconds = 1 }, engine.Kind) with { DurationSeconds = 1, ExtraArguments = [throttle] };

            var part = Fill.PartOf(engine, load, piece, launch(load));

            Assert.Null(part.Failure);
            var bytes = File.ReadAllBytes(file);
            Assert.Equal(Size, bytes.Length);
            Assert.False(
                bytes.AsSpan(..(int)piece.From).ContainsAnyExcept((byte)0) || bytes.AsSpan((int)piece.To..).ContainsAnyExcept((byte)0), "It wrote outside its range.");
            bytes.AsSpan((int)part.From..(int)part.To).CopyTo(image.AsSpan((int)part.From));
            progress = progress.After(part);
        }

        Assert.InRange(chunks, 4, 30);
        AssertFilled(image);
    }

    public static void AssertFilled(byte[] image)
    {
        Assert.DoesNotContain(image.Chunk(512), sector => !sector.AsSpan().ContainsAnyExcept((byte)0));
        Assert.Empty(DiskSignatures.Reasons(image, image));
        Assert.Equal(image[..256], image[256..512]);
        using var packed = new MemoryStream();
        using (var gzip = new GZipStream(packed, CompressionLevel.Fastest, leaveOpen: true))
        {
            gzip.Write(image);
        }

        Assert.InRange(packed.Length, image.Length - FillProgress.SmallestPieceBytes, long.MaxValue);
    }
}
