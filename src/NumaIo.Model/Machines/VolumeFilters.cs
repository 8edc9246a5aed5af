namespace NumaIo.Model.Machines;

/// <summary>The minifilters of one Windows volume, then the filters of the volume class.</summary>
/// <param name="Device">What <see cref="Target.Device"/> is for a file on it.</param>
public sealed record VolumeFilters(IReadOnlyList<string> MountPoints, string Device, IReadOnlyList<string> Filters);
