using System.Collections;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace NumaIo.Model.Campaigns;

/// <summary>The workloads that run at once on each drive, each under a name of its own. Equal when their values are.</summary>
[JsonConverter(typeof(Stored))]
public sealed class StreamList(IEnumerable<Workload> streams) : IReadOnlyList<Workload>, IEquatable<StreamList>
{
    private readonly List<Workload> _streams = [.. streams];

    public int Count => _streams.Count;

    public Workload this[int index] => _streams[index];

    /// <summary>What to show of the workload as a whole: all its threads, and the values in which its streams agree.</summary>
    public WorkloadValues Known()
    {
        var differing = WorkloadKey.All.Where(key => this.DistinctBy(stream => key.Value(stream.Known)).Count() > 1);
        return differing.Aggregate(this[0].Known, (values, key) => key.Clear(values)) with
        {
            Threads = this.Sum(stream => stream.Threads),
            Rate = null,
            Streams = this,
        };
    }

    /// <summary>
    /// The workload that runs them. It has all their threads, which are pinned as one lot. Its other values are those of the stream
    /// that does most to the flash, so that it is scheduled and preconditioned as that one would be.
    /// </summary>
    public Workload Whole(string name)
    {
        var leading = this.MinBy(stream =>
            (!stream.Writes, stream.Pattern != AccessPattern.Random, stream.Span is not null, stream.BlockSize)
        )!;
        return leading with { Name = name, Threads = this.Sum(stream => stream.Threads), Rate = null, Streams = this };
    }

    public int ThreadsBefore(int index) => this.Take(index).Sum(stream => stream.Threads);

    public string Describe() => string.Join(" beside ", this.Select(stream => $"{stream.Name} [{stream.Describe()}]"));

    public bool Equals(StreamList? other) => other is not null && _streams.SequenceEqual(other._streams);

    public override bool Equals(object? obj) => Equals(obj as StreamList);

    public override int GetHashCode() => _streams.Aggregate(0, HashCode.Combine);

    public IEnumerator<Workload> GetEnumerator() => _streams.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private sealed class Stored : JsonConverter<StreamList>
    {
        public override StreamList Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            JsonSerializer.Deserialize<List<Workload>>(ref reader, options) is [_, ..] list && !list.Contains(null!)
                ? new(list)
                : throw new JsonException("A workload's streams are missing.");

        public override void Write(Utf8JsonWriter writer, StreamList value, JsonSerializerOptions options) =>
            JsonSerializer.Serialize(writer, value._streams, options);
    }
}
