using System.Globalization;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;

namespace NumaIo.Reports.Html;

/// <param name="Left">In percent of the whole, as is <paramref name="Width"/>.</param>
internal sealed record FlameBox(string Name, string Tip, string Colour, int Depth, string Left, string Width);

/// <summary>A run's kernel stacks as boxes, each under its caller and as wide as its samples.</summary>
internal sealed record FlameGraph(string Title, int Rows, IReadOnlyList<FlameBox> Boxes)
{
    /// <summary>Narrower boxes are left out, which keeps the page small.</summary>
    private const double LeastShare = 0.002;

    private const int MostRows = 64;

    /// <summary>Null when there is no kernel sample.</summary>
    public static FlameGraph? Of(string title, KernelTime time, Func<string?, string> colour)
    {
        var trace = time.Trace;
        List<FlameBox> boxes = [];
        string Percent(long samples) =>
            (100.0 * samples / time.Samples).ToString("0.###", CultureInfo.InvariantCulture);

        void Add(List<(Frame[] Path, long Samples)> stacks, int depth, long left)
        {
            var callees = stacks
                .Where(stack => depth < Math.Min(stack.Path.Length, MostRows))
                .GroupBy(stack => stack.Path[depth])
                .Select(same => (Frame: same.Key, Stacks: same.ToList(), Samples: same.Sum(stack => stack.Samples)))
                .Where(callee => callee.Samples >= LeastShare * time.Samples)
                .OrderByDescending(callee => callee.Samples);
            foreach (var (frame, inner, samples) in callees)
            {
                var name = frame.Function is null ? frame.Module : $"{frame.Function} [{frame.Module}]";
                var tip =
                    $"{name}: {Display.Brief(samples * time.PerSample)} µs per I/O, {Display.Number(samples)} samples";
                boxes.Add(new(name, tip, colour(frame.Module), depth, Percent(left), Percent(samples)));
                Add(inner, depth + 1, left);
                left += samples;
            }
        }

        Frame[] PathOf(StackCount stack) =>
            [new("all kernel samples"), new(stack.Context.Word()), .. trace.FramesOf(stack).Reverse()];
        var kernel = trace.Stacks.Where(stack => trace.ModuleOf(stack) != ModuleNames.User);
        Add([.. kernel.Select(stack => (PathOf(stack), stack.Samples))], depth: 0, left: 0);
        return boxes.Count == 0 ? null : new(title, boxes.Max(box => box.Depth) + 1, boxes);
    }
}
