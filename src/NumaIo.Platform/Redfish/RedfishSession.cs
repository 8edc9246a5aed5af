using System.Net;
using System.Net.Security;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Text;
using System.Text.Json.Nodes;
using NumaIo.Model;
using NumaIo.Model.Numa;

namespace NumaIo.Platform.Redfish;

/// <summary>One login to a BMC. The password and the token go to its address and nowhere else, and every retry is bounded.</summary>
internal sealed class RedfishSession : IDisposable
{
    public const string Root = "/redfish/v1/";

    private const int MostBytes = 32 << 20;
    private const int MostRedirects = 3;
    private const int MostPages = 200;

    private readonly BmcAccess _bmc;
    private readonly CancellationToken _cancel;
    private readonly HttpClient _http;
    private JsonObject? _root;
    private RedfishReply? _login;
    private string? _refusedThumbprint;

    public RedfishSession(BmcAccess bmc, CancellationToken cancel)
    {
        (_bmc, _cancel) = (bmc, cancel);
        var handler = new SocketsHttpHandler
        {
            AllowAutoRedirect = false,
            UseProxy = false,
            UseCookies = false,
            AutomaticDecompression = DecompressionMethods.All,
            SslOptions =
            {
                RemoteCertificateValidationCallback = (_, certificate, _, errors) => Trusts(certificate, errors),
            },
        };
        _http = new HttpClient(handler) { Timeout = bmc.Timeout, MaxResponseContentBufferSize = MostBytes };
    }

    public JsonObject Get(string link) => Expect(Send(HttpMethod.Get, link), $"read {link}").Body;

    /// <summary>Where the service root says that a service is, or else its usual place.</summary>
    public string Service(string name) => ServiceRoot().Link(name) ?? Root + name;

    /// <summary>The members of a collection, from its first page through all that follow.</summary>
    public List<JsonNode> Members(JsonObject page)
    {
        List<JsonNode> members = [.. page["Members"].Items()];
        HashSet<string> followed = [];
        while (page.Text("Members@odata.nextLink") is { Length: > 0 } next)
        {
            if (!followed.Add(next) || followed.Count > MostPages)
            {
                throw Failure(
                    "bmc-refused",
                    $"The BMC at {_bmc} gives a list that does not end, at {next}. Reset the BMC, and try again."
                );
            }

            page = Get(next);
            members.AddRange(page["Members"].Items());
        }

        return members;
    }

    public RedfishReply Expect(RedfishReply reply, string action)
    {
        if (reply.Succeeded)
        {
            return reply;
        }

        var fix = reply.Says("SYS406") ? " " + BiosTarget.LockdownFix : "";
        throw Failure("bmc-refused", $"The BMC at {_bmc} refused to {action}: {reply.Reason}{fix}");
    }

    /// <exception cref="TransientFault">Only for a change, which is never repeated here: the caller must first look at what the BMC holds.</exception>
    public RedfishReply Send(HttpMethod method, string link, JsonObject? body = null, string? ifMatch = null)
    {
        RedfishReply Ask() =>
            method == HttpMethod.Get ? Retrying(method, link, body) : Try(method, link, body, ifMatch);

        _login ??= LogIn();
        var reply = Ask();
        if (reply.Status != HttpStatusCode.Unauthorized)
        {
            return reply;
        }

        // The session has expired, or the BMC has restarted.
        _login = null;
        _login = LogIn();
        return Ask();
    }

    public Backoff NewBackoff() => new(_bmc, _cancel);

    /// <summary>Two seconds at the default time-out.</summary>
    public void Pause(int times = 1) => NewBackoff().Wait(_bmc.Timeout / 30 * times);

    /// <summary>A BMC may quote a request back.</summary>
    public NumaIoException Failure(string id, string message) => new(id, Redacted(message), ExitCode.Failed);

    public string Redacted(string text) => text.Replace(_bmc.Password, "***", StringComparison.Ordinal);

    public void Dispose()
    {
        try
        {
            // A BMC has room for only a few sessions.
            if ((_login?.Location ?? _login?.Body.Link()) is { } session)
            {
                Once(HttpMethod.Delete, session, body: null, ifMatch: null, CancellationToken.None);
            }
        }
        catch (Exception failure)
            when (failure is NumaIoException or HttpRequestException or OperationCanceledException)
        {
            // It expires by itself.
        }

        _http.Dispose();
    }

    // It needs no login. A BMC that asks for one all the same gives no links.
    private JsonObject ServiceRoot() => _root ??= Retrying(HttpMethod.Get, Root, body: null).Body;

    // A refused password is never sent again, since a few tries lock the account.
    private RedfishReply LogIn()
    {
        var credential = new JsonObject { ["UserName"] = _bmc.User, ["Password"] = _bmc.Password };
        var sessions = ServiceRoot().Link("Links", "Sessions") ?? Root + "SessionService/Sessions";
        var reply = Retrying(HttpMethod.Post, sessions, credential);
        if (reply.Status is HttpStatusCode.Unauthorized or HttpStatusCode.Forbidden)
        {
            throw new NumaIoException(
                "bmc-unauthorized",
                $"The BMC at {_bmc} refused the user {_bmc.User}. Check --bmc-user and NUMAIO_BMC_PASSWORD."
            );
        }

        return Expect(reply, "open a session").Token is not null
            ? reply
            : throw Failure(
                "bmc-refused",
                $"{_bmc} gave no session token. Check that it is a BMC with Redfish turned on."
            );
    }

    private RedfishReply Retrying(HttpMethod method, string link, JsonObject? body)
    {
        var backoff = NewBackoff();
        while (true)
        {
            try
            {
                return Try(method, link, body, ifMatch: null);
            }
            catch (TransientFault fault)
            {
                backoff.After(fault);
            }
        }
    }

    private RedfishReply Try(HttpMethod method, string link, JsonObject? body, string? ifMatch)
    {
        try
        {
            var reply = Once(method, link, body, ifMatch, _cancel);
            return reply.IsTransient ? throw new TransientFault(Redacted(reply.Reason), reply) : reply;
        }
        catch (Exception failure)
            when (failure is HttpRequestException or OperationCanceledException && !_cancel.IsCancellationRequested)
        {
            ThrowIfCertificateRefused();
            var reason =
                failure is HttpRequestException
                    ? failure.GetBaseException().Message
                    : $"no answer within {_bmc.Timeout.TotalSeconds} s";
            throw new TransientFault(Redacted(reason), reply: null);
        }
    }

    private RedfishReply Once(
        HttpMethod method,
        string link,
        JsonObject? body,
        string? ifMatch,
        CancellationToken cancel,
        int redirects = 0
    )
    {
        if (!Uri.TryCreate(_bmc.Address, link, out var uri) || uri.GetLeftPart(UriPartial.Authority) != _bmc.ToString())
        {
            throw Failure(
                "bmc-refused",
                $"The BMC at {_bmc} points to {link}, which is another host and was not followed. If that is the BMC's own address, give it as --bmc."
            );
        }

        using var request = new HttpRequestMessage(method, uri);
        request.Content = body is null
            ? null
            : new ByteArrayContent(Encoding.UTF8.GetBytes(body.ToJsonString()))
            {
                Headers = { ContentType = new("application/json") },
            };
        foreach (
            var (name, value) in new[]
            {
                ("Accept", "application/json"),
                ("OData-Version", "4.0"),
                ("X-Auth-Token", _login?.Token),
                ("If-Match", ifMatch),
            }
        )
        {
            _ = value is not null && request.Headers.TryAddWithoutValidation(name, value);
        }

        using var response = _http.SendAsync(request, cancel).GetAwaiter().GetResult();
        string? Header(string name) =>
            response.Headers.NonValidated.TryGetValues(name, out var values) ? values.First() : null;
        if (
            (int)response.StatusCode is 301 or 302 or 307 or 308
            && Header("Location") is { } moved
            && redirects < MostRedirects
        )
        {
            return Once(method, moved, body, ifMatch, cancel, redirects + 1);
        }

        var json = RedfishJson.Parse(response.Content.ReadAsByteArrayAsync(cancel).GetAwaiter().GetResult());
        return new(response.StatusCode, json, Header("ETag"), Header("Location"))
        {
            Token = Header("X-Auth-Token"),
            RetryAfter = response.Headers.RetryAfter?.Delta,
        };
    }

    private bool Trusts(X509Certificate? certificate, SslPolicyErrors errors)
    {
        var thumbprint = certificate?.GetCertHashString(HashAlgorithmName.SHA256) ?? "none";
        var trusted = _bmc.Thumbprint is null ? errors == SslPolicyErrors.None : _bmc.Thumbprint == thumbprint;
        _refusedThumbprint = trusted ? null : thumbprint;
        return trusted;
    }

    private void ThrowIfCertificateRefused()
    {
        if (_refusedThumbprint is { } seen)
        {
            throw new NumaIoException(
                "bmc-certificate",
                $"The certificate of {_bmc} is {(_bmc.Thumbprint is null ? "not trusted" : "not the one that --bmc-thumbprint names")}, so the password was not sent. "
                    + $"If the BMC's own console shows this SHA-256, use: --bmc-thumbprint {seen}"
            );
        }
    }
}
