namespace NumaIo.Model.Machines;

/// <summary>The state of a drive's volatile write cache.</summary>
public enum WriteCache
{
    /// <summary>The drive has none, as is usual with power-loss protection.</summary>
    Absent,
    Disabled,
    Enabled,
}
