using System.Diagnostics;

namespace NumaIo.Platform.Processes;

/// <summary>A process and its descendants, which the operating system ends when NumaIo ends.</summary>
internal interface IProcessFamily : IDisposable
{
    Process Leader { get; }

    (Stream Input, Stream Output, Stream Error) Pipes => (Leader.StandardInput.BaseStream, Leader.StandardOutput.BaseStream, Leader.StandardError.BaseStream);

    void Kill();
}
