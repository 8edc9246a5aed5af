using NumaIo.Model.Text;
using NumaIo.Platform;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Processes;
using NumaIo.Platform.Startup;
using NumaIo.Runner.Requests;
using NumaIo.Store;

namespace NumaIo.Runner.Detaching;

/// <summary>The commands that go on with a campaign. None holds the password.</summary>
public static class Resumption
{
    public const string AfterRestartOption = "--after-restart";

    /// <summary>Carries a variable to a task, which inherits none.</summary>
    public const string EnvironmentOption = "--environment";

    public static IReadOnlyList<string> Variables { get; } =
    [StateFolders.Variable, "NUMAIO_ENGINE_TIMEOUT", "NUMAIO_BMC_TIMEOUT", Restarter.HookVariable];

    public static SelfCommand Detached(RunRequest request, string engine) =>
        InBackground(request, engine, Option("--numa-profile", request.NumaProfile));

    // What the user said of the profile was true of one boot only.
    internal static SelfCommand AfterRestart(RunRequest request, string engine) =>
        InBackground(request, engine, [AfterRestartOption]);

    internal static string ByHand(RunRequest request, string? nextProfile) =>
        OsConventions.Shell.Command([
            "numaio",
            .. Shared(request),
            .. Option("--engine-path", request.EnginePath),
            .. Option("--numa-profile", request.NumaProfile is null ? null : nextProfile ?? request.NumaProfile),
        ]);

    internal static string Abandon(ResultsFolder folder) =>
        OsConventions.Shell.Command(["numaio", "stop", folder.Root, "--abandon"]);

    private static SelfCommand InBackground(RunRequest request, string engine, string[] more) =>
        SelfCommand.With([
            .. Shared(request),
            "--engine-path",
            engine,
            "--progress",
            "none",
            .. more,
            .. Variables.SelectMany(name =>
                Option(
                    EnvironmentOption,
                    Environment.GetEnvironmentVariable(name) is { Length: > 0 } value
                        ? $"{name}={Anchored(name, value)}"
                        : null
                )
            ),
        ]) with
        {
            WorkingFolder = TaskPaths.WhyLost(
                Environment.CurrentDirectory,
                Hosts.Current.DescribeFile(Environment.CurrentDirectory)
            )
                is null
                ? Environment.CurrentDirectory
                : request.Folder.Root,
        };

    private static string Anchored(string name, string value) =>
        name == StateFolders.Variable ? Path.GetFullPath(value) : value;

    private static string[] Shared(RunRequest request) =>
        [
            "run",
            "--out",
            request.Folder.Root,
            .. request.KeptOptions,
            .. Option("--bmc", request.Bmc?.ToString()),
            .. Option("--bmc-user", request.Bmc?.User),
            .. Option("--bmc-thumbprint", request.Bmc?.Thumbprint),
            .. request.Reboot ? ["--reboot"] : Array.Empty<string>(),
            .. request.InvestigationSeconds is { } budget
                ? ["--investigate", "--budget", $"{budget}s"]
                : Array.Empty<string>(),
            .. request.RetryFailed ? ["--retry-failed"] : Array.Empty<string>(),
        ];

    private static string[] Option(string name, string? value) => value is null ? [] : [name, value];
}
