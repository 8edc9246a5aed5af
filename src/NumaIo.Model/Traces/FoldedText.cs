using NumaIo.Model.Text;

namespace NumaIo.Model.Traces;

/// <summary>The text that flame graph tools read: <c>dpc;ntoskrnl.exe;storport.sys 12</c>.</summary>
public static class FoldedText
{
    /// <param name="root">A frame to put outside the context.</param>
    public static IEnumerable<string> Lines(CpuProfile profile, string? root = null) =>
        from stack in profile.Stacks
        let frames = profile.FramesOf(stack).Reverse().Select(Name)
        let names = frames.Prepend(stack.Context.Word()).Prepend(root).OfType<string>()
        select $"{string.Join(';', names.Select(Escaped))} {stack.Samples}";

    private static string Name(Frame frame) =>
        frame.Function is null ? frame.Module : $"{frame.Module}!{frame.Function}";

    private static string Escaped(string name) =>
        string.Concat(name.Select(letter => letter == ';' || char.IsControl(letter) ? '_' : letter));
}
