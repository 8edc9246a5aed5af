using System.Text.Json;

namespace NumaIo.Model.Reading;

/// <summary>A parsed value with what <see cref="JsonElement"/> forgets: its line, and keys that appear twice.</summary>
/// <param name="Key">As the user spelt it; null in a list and at the root.</param>
/// <param name="Text">A string's content, or a number, true or false as written.</param>
internal sealed record JsonItem(JsonTokenType Kind, int Line, string? Key, string Text, IReadOnlyList<JsonItem> Children);
