using NumaIo.Model;

namespace NumaIo.Platform.Redfish;

/// <summary>How to reach and trust one BMC. It is not a record, so that nothing prints the password.</summary>
public sealed class BmcAccess(Uri address, string user, string password, string? thumbprint)
{
    public static TimeSpan DefaultTimeout { get; } = TimeSpan.FromSeconds(60);

    public Uri Address => address;

    public string User => user;

    public string Password => password;

    /// <summary>The SHA-256 of the one certificate to accept, in upper-case hex. Null trusts what the OS trusts.</summary>
    public string? Thumbprint => thumbprint;

    /// <summary>For one request. The pauses between tries follow from it.</summary>
    public TimeSpan Timeout { get; init; } = DefaultTimeout;

    /// <summary>After a restart the BMC and the network can take minutes, and nobody is there to try again.</summary>
    public bool Patient { get; init; }

    /// <summary>Times the pauses between tries.</summary>
    public TimeProvider Clock { get; init; } = TimeProvider.System;

    internal int Tries => Patient ? 10 : 4;

    /// <summary>How long a BMC may say that it is not ready: 5 or 15 minutes at the default time-out.</summary>
    internal TimeSpan ReadyWithin => Timeout * (Patient ? 15 : 5);

    public override string ToString() => Address.GetLeftPart(UriPartial.Authority);

    /// <summary>No message repeats the text, which may hold a password.</summary>
    public static Uri ParseAddress(string text)
    {
        static NumaIoException Refusal(string message) => new("bmc-address", message);
        if (text.Contains('@', StringComparison.Ordinal))
        {
            throw Refusal("--bmc must not hold a user name or password. Use --bmc-user and NUMAIO_BMC_PASSWORD.");
        }

        if (
            !Uri.TryCreate(
                text.Contains("://", StringComparison.Ordinal) ? text : "https://" + text,
                UriKind.Absolute,
                out var uri
            )
            || uri.Scheme is not ("https" or "http")
            || uri.PathAndQuery.TrimEnd('/') is not ("" or "/redfish" or "/redfish/v1")
            || uri.Fragment.Length > 0
        )
        {
            throw Refusal(
                "--bmc is not the address of a BMC. Give its host name or https://HOST[:PORT], and nothing after that."
            );
        }

        return uri.Scheme == "https" || uri.IsLoopback
            ? new Uri(uri.GetLeftPart(UriPartial.Authority))
            : throw Refusal("--bmc uses plain http, which would show the password to the network. Use https.");
    }

    public static string ParseThumbprint(string text) =>
        string.Concat(text.Where(letter => letter is not (':' or ' '))) is { Length: 64 } hex
        && hex.All(char.IsAsciiHexDigit)
            ? hex.ToUpperInvariant()
            : throw new NumaIoException(
                "bad-arguments",
                "--bmc-thumbprint needs the certificate's SHA-256, which is 64 hex digits. Leave it out once, and the error shows it."
            );
}
