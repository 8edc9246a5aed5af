using System.CommandLine;
using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Model.Numa;
using NumaIo.Model.Reading;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Commands;

internal static class ProfilesCommand
{
    public static Command Create()
    {
        var name = new Argument<string?>("NAME")
        {
            Description = "Print this one, to copy and edit; or a file of your own, as plain JSON",
            Arity = ArgumentArity.ZeroOrOne,
        };
        return new Command(
            "profiles",
            "List the built-in campaigns, drive specs, machines and NUMA profiles, or print one by name"
        )
        {
            name,
        }.Does(line =>
        {
            var kinds = new Dictionary<string, IReadOnlyList<string>>
            {
                [BuiltInProfiles.Campaigns] = BuiltInProfiles.Names(BuiltInProfiles.Campaigns),
                [BuiltInProfiles.Drives] = BuiltInProfiles.Names(BuiltInProfiles.Drives),
                [BuiltInProfiles.Machines] = BuiltInProfiles.Names(BuiltInProfiles.Machines),
                [BuiltInProfiles.Numa] = [.. NumaProfiles.BuiltIn.Select(profile => profile.Name)],
            };
            var wanted = line.GetValue(name);
            if (File.Exists(wanted) && kinds.Keys.All(kind => BuiltInProfiles.Find(kind, wanted) is null))
            {
                Console.Out.WriteLine(JsonFile.Plain(InputFiles.Read(wanted), wanted, "file-unreadable"));
            }
            else if (wanted is not null)
            {
                Print(wanted, kinds, line.WantsJson());
            }
            else if (line.WantsJson())
            {
                Terminal.Json(kinds);
            }
            else
            {
                Terminal.Table(
                    ["Kind", "Names"],
                    kinds.Select(kind => new[] { kind.Key, string.Join(", ", kind.Value) })
                );
            }

            return ExitCode.Done;
        });
    }

    private static void Print(string name, Dictionary<string, IReadOnlyList<string>> kinds, bool json)
    {
        var text = Charset.Decode(
            kinds.Keys.Select(kind => BuiltInProfiles.Find(kind, name)).FirstOrDefault(bytes => bytes is not null)
                ?? throw new NumaIoException(
                    "file-not-found",
                    $"Nothing built in is called '{name}'.{(Suggestions.Nearest(name, kinds.Values.SelectMany(names => names)) is { } nearest ? $" Did you mean '{nearest}'?" : "")} See: numaio profiles"
                )
        );
        if (json)
        {
            Terminal.Json(
                JsonNode.Parse(
                    text,
                    documentOptions: new() { CommentHandling = JsonCommentHandling.Skip, AllowTrailingCommas = true }
                )
            );
        }
        else
        {
            Terminal.Line(text.TrimEnd());
        }
    }
}
