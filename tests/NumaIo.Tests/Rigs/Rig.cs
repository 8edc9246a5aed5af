using Xunit.Abstractions;

[assembly: TestCollectionOrderer("NumaIo.Tests.Rigs.RigsFirst", "NumaIo.Tests")]

namespace NumaIo.Tests.Rigs;

/// <summary>
/// Rig tests carry <c>[Trait("Category", Rig.Name)]</c>, and join one of two lanes in which they run one at a time:
/// <c>[Collection(Rig.Qemu)]</c> for a guest, and <c>[Collection(Rig.Name)]</c> for the rest.
/// </summary>
[CollectionDefinition(Name)]
public sealed class Rig : ICollectionFixture<Wine>
{
    public const string Name = "Rig";
    public const string Qemu = "Qemu";

    /// <summary>Builds share their obj folders, so only one may run at a time.</summary>
    internal static object Building { get; } = new();

    internal static void SkipUnlessAll() =>
        Skip.If(
            Environment.GetEnvironmentVariable("NUMAIO_TEST_ALL") != "1",
            "It takes minutes, so it runs before a release: scripts/test.sh --all, or scripts\\test.ps1 -All."
        );
}

/// <summary>A guest runs alone. Beside other tests it lacks the CPU to keep its drives at their throttle.</summary>
[CollectionDefinition(Rig.Qemu, DisableParallelization = true)]
public sealed class QemuLane : ICollectionFixture<SharedGuest>;

/// <summary>The rigs take longest, so they start first and the other tests run beside them.</summary>
public sealed class RigsFirst : ITestCollectionOrderer
{
    public IEnumerable<ITestCollection> OrderTestCollections(IEnumerable<ITestCollection> testCollections) =>
        testCollections.OrderBy(collection => collection.DisplayName != Rig.Name);
}
