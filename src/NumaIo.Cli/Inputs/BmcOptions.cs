using System.CommandLine;
using System.Globalization;
using NumaIo.Model;
using NumaIo.Platform.Redfish;
using NumaIo.Runner.Bios;
using NumaIo.Store;
using Spectre.Console;

namespace NumaIo.Cli.Inputs;

/// <summary>The options that name a BMC. There is none for the password, which a command line would show to everyone.</summary>
internal static class BmcOptions
{
    private const string PasswordVariable = "NUMAIO_BMC_PASSWORD";

    private static readonly Option<string> Address = CampaignOptions.Text("--bmc", "URL", $"The server's BMC; the password comes from {PasswordVariable} or a prompt");
    private static readonly Option<string> User = CampaignOptions.Text("--bmc-user", "NAME", "The BMC account [default: NUMAIO_BMC_USER]");
    private static readonly Option<string> Thumbprint = CampaignOptions.Text("--bmc-thumbprint", "SHA256", "Trust this one certificate, as for a self-signed BMC");

    private static string? _password;

    public static void AddTo(Command command, params Option[] more)
    {
        // Taken out while the commands are built, so that no program that NumaIo starts inherits it.
        _password ??= Variable(PasswordVariable);
        Environment.SetEnvironmentVariable(PasswordVariable, null);
        foreach (var option in more.Concat([Address, User, Thumbprint]))
        {
            command.Add(option);
        }
    }

    public static bool AreGiven(ParseResult line) => line.GetValue(Address) is not null;

    /// <param name="campaign">Whose stored credential may fill in what is not given. It is only ever sent to the BMC that it was stored for.</param>
    public static BmcAccess Access(ParseResult line, ResultsFolder? campaign = null, bool patient = false)
    {
        var stored = campaign is null ? null : new CredentialFile(campaign).Load();
        var address = (line.GetValue(Address) is { } text ? BmcAccess.ParseAddress(text) : stored?.Address)
            ?? throw new NumaIoException("bmc-address", "Name the server's BMC with --bmc URL.");
        stored = stored?.Address == address ? stored : null;
        var thumbprint = line.GetValue(Thumbprint) is { } pin ? BmcAccess.ParseThumbprint(pin) : stored?.Thumbprint;
        var user = line.GetValue(User) ?? stored?.User ?? Variable("NUMAIO_BMC_USER")
            ?? throw new NumaIoException("bmc-credential", "Name the BMC account with --bmc-user or NUMAIO_BMC_USER.");
        var password = _password ?? (stored?.User == user ? stored.Password : Ask(user, address))
            ?? throw new NumaIoException("bmc-credential", $"Put the BMC password in {PasswordVariable}, or run this at a terminal to be asked for it.");
        return new(address, user, password, thumbprint) { Timeout = Timeout() ?? BmcAccess.DefaultTimeout, Patient = patient };
    }

    private static string? Variable(string name) => Environment.GetEnvironmentVariable(name) is { Length: > 0 } value ? value : null;

    private static TimeSpan? Timeout() => Variable("NUMAIO_BMC_TIMEOUT") is not { } text ? null
        : int.TryParse(text, CultureInfo.InvariantCulture, out var seconds) && seconds is > 0 and <= 3600 ? TimeSpan.FromSeconds(seconds)
        : throw new NumaIoException("bad-arguments", $"NUMAIO_BMC_TIMEOUT is '{text}'. Use whole seconds from 1 to 3600.");

    private static string? Ask(string user, Uri address)
    {
        if (Console.IsInputRedirected || Console.IsErrorRedirected)
        {
            return null;
        }

        var console = AnsiConsole.Create(new AnsiConsoleSettings { Out = new AnsiConsoleOutput(Console.Error), Interactive = InteractionSupport.Yes });
        return console.Prompt(new TextPrompt<string>(Markup.Escape($"Password of {user} at {address.Authority}:")).Secret(mask: null));
    }
}
