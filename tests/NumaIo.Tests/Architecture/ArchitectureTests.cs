using System.Text.RegularExpressions;

// A namespace called Architecture would hide the enum of that name from every test.
namespace NumaIo.Tests;

public class ArchitectureTests
{
    private static readonly string[] OsTests =
    [
        @"System\.OperatingSystem::",
        @"System\.Environment::get_OSVersion",
        @"System\.Runtime\.InteropServices\.(RuntimeInformation::IsOSPlatform|NativeLibrary::)",
    ];

    private static readonly string[] OutsideWorld =
    [
        @"System\.Diagnostics\.(Process\w*|Stopwatch)::",
        @"System\.IO\.(File\w*|Directory\w*|DriveInfo|RandomAccess)::",
        @"System\.IO\.Path::(GetFullPath|GetTemp|Exists)",
        @"System\.DateTime(Offset)?::get_(Now|UtcNow|Today)",
        @"System\.(Console|TimeProvider)::",
        @"System\.Environment::(?!get_NewLine|get_CurrentManagedThreadId)",
        @"System\.Threading\.(Thread::|Timer::|Tasks\.Task::Delay)",
        @"System\.Net\.(Http|Sockets|Dns)",
        @"Microsoft\.Win32\.",
    ];

    [Fact]
    public void No_namespaces_form_a_cycle()
    {
        var uses = (
            from entry in ProductCode.Types
            let user = entry.Type.Outermost()
            from used in entry.Type.TypesUsed()
            where used.Namespace.StartsWith("NumaIo.", StringComparison.Ordinal) && used.Namespace != user.Namespace
            select (From: user.Namespace, To: used.Namespace, Example: $"{user.FullName} uses {used.FullName}")
        )
            .DistinctBy(use => (use.From, use.To))
            .ToList();
        var next = uses.ToLookup(use => use.From, use => use.To);
        bool Reaches(string from, string to, HashSet<string> seen) =>
            from == to || (seen.Add(from) && next[from].Any(step => Reaches(step, to, seen)));

        Assert.NotEmpty(uses);
        AssertNone(uses.Where(use => Reaches(use.To, use.From, [])).Select(use => use.Example));
    }

    [Fact]
    public void Only_Platform_calls_native_code() =>
        AssertNone(
            ProductCode
                .Types.Where(entry => entry.Project != "Platform")
                .SelectMany(entry => entry.Type.Methods)
                .Where(method => method.IsPInvokeImpl)
                .Select(method => method.FullName)
        );

    [Fact]
    public void Only_Platform_tests_for_the_OS() => AssertNone(Calls(project => project != "Platform", OsTests));

    [Fact]
    public void Model_Analysis_and_Planning_call_no_process_file_clock_or_OS() =>
        AssertNone(Calls(project => project is "Model" or "Analysis" or "Planning", OutsideWorld));

    [Fact]
    public void The_product_knows_nothing_of_Wine() =>
        AssertNone(
            from file in Directory.EnumerateFiles(Repository.At("src"), "*", SearchOption.AllDirectories)
            let name = Path.GetRelativePath(Repository.Root, file)
            where
                !Regex.IsMatch(name, @"[\\/](bin|obj)[\\/]")
                && Regex.IsMatch(File.ReadAllText(file), @"Wine|WINE|\bwine|Z:\\+proc")
            select name
        );

    private static IEnumerable<string> Calls(Func<string, bool> inProject, string[] patterns)
    {
        var forbidden = new Regex($"^({string.Join('|', patterns)})");
        return from entry in ProductCode.Types
            where inProject(entry.Project)
            from member in entry.Type.MembersUsed()
            let name = $"{member.DeclaringType?.FullName}::{member.Name}"
            where forbidden.IsMatch(name)
            select $"{entry.Type.Outermost().FullName} calls {name}";
    }

    // Assert.Empty would cut the list short.
    private static void AssertNone(IEnumerable<string> faults)
    {
        var list = string.Join('\n', faults.Distinct());
        Assert.True(list.Length == 0, list);
    }
}
