using System.Text.Json.Serialization;

namespace NumaIo.Model.Machines;

/// <summary>Where a drive hangs on the PCIe tree. Speeds are GT/s per lane.</summary>
public sealed record PcieInfo
{
    public string? Address { get; init; }

    /// <summary>Equal for drives under one host bridge.</summary>
    public string? Root { get; init; }

    /// <summary>The root port. Equal for drives behind one switch, which share its uplink.</summary>
    public string? UpstreamPort { get; init; }

    public double? Speed { get; init; }

    public int? Width { get; init; }

    public double? MaxSpeed { get; init; }

    public int? MaxWidth { get; init; }

    public int? InterruptVectors { get; init; }

    [JsonIgnore]
    public bool IsDegraded => Speed < MaxSpeed || Width < MaxWidth;

    /// <summary>The line rate in one direction after line coding (8b/10b to 5 GT/s, then 128b/130b), before packet overhead.</summary>
    [JsonIgnore]
    public double? BytesPerSecond => Speed * Width * (Speed <= 5 ? 8.0 / 10 : 128.0 / 130) * 1e9 / 8;

    public string DescribeLink() => Speed is null || Width is null
        ? "unknown"
        : FormattableString.Invariant($"{Speed} GT/s x{Width}") + (IsDegraded ? FormattableString.Invariant($" (can do {MaxSpeed ?? Speed} GT/s x{MaxWidth ?? Width})") : "");
}
