using NumaIo.Model.Health;

namespace NumaIo.Platform.Health;

/// <summary>What one operating system knows of drives' health. Any call may throw or hang: <see cref="HealthWatch"/> guards them.</summary>
internal interface IHealthSource
{
    HealthReading Read(string path);

    /// <summary>What the system log calls the disk at this path, and its controller.</summary>
    IReadOnlyList<string> LogNames(string path);

    ISystemLogReader OpenLog();
}

/// <summary>The system log, from the moment that this was opened.</summary>
internal interface ISystemLogReader : IDisposable
{
    /// <param name="drives">The serials that go by each name.</param>
    SystemLog Read(ILookup<string, string> drives);
}
