using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The keys for what a campaign measures besides drives.</summary>
internal static class ApplicationSection
{
    public static Campaign Read(Field root, Campaign campaign)
    {
        var names = new HashSet<string>(StringComparer.OrdinalIgnoreCase);
        return campaign with
        {
            Memory = root["memory"].As(Expect.Boolean) ?? false,
            Applications = [.. root["applications"].Items().Select(field => Read(field, names)).OfType<Application>()],
        };
    }

    private static Application? Read(Field field, HashSet<string> names)
    {
        var name = field.Required("name", "\"hpl\"").Text();
        if (name is not null && !names.Add(name))
        {
            field["name"].Refuse("An earlier application has that name. Give each its own.");
        }

        var command = Command(field.Required("command", "[\"program\", \"argument\"]"));
        var (where, node) = Place(field);
        var timeout = field["timeout"].As(CampaignValues.Duration);
        var inputs = Inputs(field["inputs"]);
        var environment = Environment(field["environment"]);
        var score = Score(field.Required("score", "{ \"pattern\": \"Gflops=([0-9.]+)\", \"unit\": \"Gflop/s\", \"higherIsBetter\": true }"), inputs);
        if (where == ApplicationPlace.Anywhere && command.Concat(environment.Values).Any(text => text.Contains(ApplicationCopy.NodePlaceholder)))
        {
            field["where"].Problem($"{ApplicationCopy.NodePlaceholder} has no value for an application that runs anywhere. Set \"where\" to node, each-node or each-l3.");
        }

        field.RefuseUnknownKeys(key => key.ToLowerInvariant() switch
        {
            "program" or "arguments" or "args" => "Give the program and its arguments as one list: \"command\": [ ... ].",
            "pattern" or "unit" or "higherisbetter" or "combine" => "Move it into \"score\": { ... }.",
            _ => null,
        });
        if (name is null || command.Count == 0 || score is null)
        {
            return null;
        }

        var application = new Application { Name = name, Command = command, Where = where, Node = node, Inputs = inputs, Environment = environment, Score = score };
        return application with { TimeoutSeconds = timeout ?? application.TimeoutSeconds };
    }

    private static List<string> Command(Field field)
    {
        var words = field.Items();
        if (field.IsPresent && words.Count == 0)
        {
            field.Problem("the list is empty. Give the program, then its arguments.");
        }

        return words.Count > 0 && words[0].Text() is { } program ? [program, .. words.Skip(1).Select(Verbatim).OfType<string>()] : [];
    }

    // An argument may be empty or end in a space, but a control character is nearly always a Windows path with single backslashes.
    private static string? Verbatim(Field field) => field.Prose() is { } text && text.Any(char.IsControl) ? field.Text() : field.Prose();

    private static (ApplicationPlace, int?) Place(Field field)
    {
        var node = field["node"].As(Expect.Whole(0, ushort.MaxValue));
        var where = field["where"].As(Expect.Word<ApplicationPlace>()) ?? (node is null ? ApplicationPlace.Anywhere : ApplicationPlace.Node);
        if (where != ApplicationPlace.Node && node is not null)
        {
            field["node"].Problem("a node goes only with \"where\": \"node\". Remove one of the two keys.");
        }

        return (where, where == ApplicationPlace.Node ? node ?? 0 : null);
    }

    private static List<string> Inputs(Field field)
    {
        List<string> inputs = [.. field.Items().Select(item => item.Text()).OfType<string>()];
        if (inputs.GroupBy(FileName, StringComparer.OrdinalIgnoreCase).FirstOrDefault(same => same.Count() > 1) is { } clash)
        {
            field.Problem($"two inputs are named {clash.Key}, and they are copied into one folder. Rename one of them.");
        }

        return inputs;
    }

    private static Dictionary<string, string> Environment(Field field)
    {
        var variables = new Dictionary<string, string>();
        foreach (var (name, value) in field.Entries())
        {
            if (name.Length == 0 || name.Any(letter => letter == '=' || char.IsControl(letter)))
            {
                value.Problem("that is not the name of a variable. Write each as \"NAME\": \"value\".");
            }
            else if (Verbatim(value) is { } text)
            {
                variables[name] = text;
            }
        }

        return variables;
    }

    private static ScoreRule? Score(Field field, List<string> inputs)
    {
        var pattern = field.Required("pattern", "\"Gflops=([0-9.]+)\"").Prose();
        if (pattern is not null && ScorePicker.Problem(pattern) is { } problem)
        {
            field["pattern"].Refuse(problem);
        }

        var unit = field.Required("unit", "\"Gflop/s\"").Text();
        var higher = field.Required("higherIsBetter", "true").As(Expect.Boolean);
        var file = field["file"].Text();

        // Only a file in the fresh working folder is sure to come from this run.
        if (file is not null && (file.Contains(':') || file.Split('/', '\\').Any(part => part is "" or "." or "..") || inputs.Select(FileName).Contains(file, StringComparer.OrdinalIgnoreCase)))
        {
            field["file"].Refuse("Name a file that the program itself writes in its working folder, such as result.txt.");
        }

        // Rates add up over copies. Times do not.
        var combine = field["combine"].As(Expect.Word<ScoreCombination>()) ?? (higher == false ? ScoreCombination.Mean : ScoreCombination.Sum);
        field.RefuseUnknownKeys();
        return pattern is null || unit is null || higher is null ? null : new(pattern, unit, higher.Value) { File = file, Combine = combine };
    }

    private static string FileName(string path) => path[(path.LastIndexOfAny(['/', '\\']) + 1)..];
}
