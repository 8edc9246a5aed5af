using System.Net;
using System.Net.Security;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Text;
using System.Text.Json.Nodes;
using NumaIo.Model;

namespace NumaIo.Platform.Redfish;

/// <summary>One login to a BMC. The password and the token go to its address and nowhere else, and every retry is bounded.</summary>
internal sealed class RedfishSession : IDisposable
{
    public const string Root = "/redfish/v1/";
    public const string Unreachable = "bmc-unreachable";

    private const int MostBytes = 32 << 20;
    private const int MostRedirects = 3;

    private readonly BmcAccess _bmc;
    private readonly CancellationToken _cancel;
    private readonly HttpClient _http;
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
            SslOptions = { RemoteCertificateValidationCallback = (_, certificate, _, errors) => Trusts(certificate, errors) },
        };
        _http = new HttpClient(handler) { Timeout = bmc.Timeout, MaxResponseContentBufferSize = MostBytes };
    }

    public JsonObject Get(string link) => Expect(Send(HttpMethod.Get, link), $"read {link}").Body;

    public RedfishReply Expect(RedfishReply reply, string action) =>
        reply.Succeeded ? reply : throw Failure("bmc-refused", $"The BMC at {_bmc} refused to {action}: {reply.Reason}");

    public RedfishReply Send(HttpMethod method, string link, JsonObject? body = null, string? ifMatch = null)
    {
        _login ??= LogIn();
        var reply = Retrying(method, link, body, ifMatch, repeatable: method == HttpMethod.Get);
        if (reply.Status != HttpStatusCode.Unauthorized)
        {
            return reply;
        }

        // The session has expired, or the BMC has restarted.
        _login = null;
        _login = LogIn();
        return Retrying(method, link, body, ifMatch, repeatable: method == HttpMethod.Get);
    }

    /// <summary>Two seconds at the default time-out.</summary>
    public void Pause(int times = 1) => Wait(_bmc.Timeout / 30 * times);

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
        catch (Exception failure) when (failure is NumaIoException or HttpRequestException or OperationCanceledException)
        {
            // It expires by itself.
        }

        _http.Dispose();
    }

    // A refused password is never sent again, since a few tries lock the account.
    private RedfishReply LogIn()
    {
        var credential = new JsonObject { ["UserName"] = _bmc.User, ["Password"] = _bmc.Password };
        var reply = Retrying(HttpMethod.Post, Root + "SessionService/Sessions", credential, ifMatch: null, repeatable: true);
        if (reply.Status is HttpStatusCode.Unauthorized or HttpStatusCode.Forbidden)
        {
            throw new NumaIoException("bmc-unauthorized", $"The BMC at {_bmc} refused the user {_bmc.User}. Check --bmc-user and NUMAIO_BMC_PASSWORD.");
        }

        return Expect(reply, "open a session").Token is not null ? reply : throw Failure("bmc-refused", $"{_bmc} gave no session token. Check that it is a BMC with Redfish turned on.");
    }

    /// <param name="repeatable">False when a request that got no answer may still have been carried out.</param>
    private RedfishReply Retrying(HttpMethod method, string link, JsonObject? body, string? ifMatch, bool repeatable)
    {
        for (var attempt = 1; ; attempt++)
        {
            string trouble;
            RedfishReply? reply = null;
            try
            {
                reply = Once(method, link, body, ifMatch, _cancel);
                if ((int)reply.Status is not (429 or 502 or 503 or 504))
                {
                    return reply;
                }

                trouble = reply.Reason;
            }
            catch (Exception failure) when (failure is HttpRequestException or OperationCanceledException && !_cancel.IsCancellationRequested)
            {
                ThrowIfCertificateRefused();
                trouble = failure is HttpRequestException ? failure.GetBaseException().Message : $"no answer within {_bmc.Timeout.TotalSeconds} s";
            }

            if (attempt >= _bmc.Tries || (reply is null && !repeatable))
            {
                throw Failure(Unreachable, $"The BMC at {_bmc} is not answering ({trouble.TrimEnd('.')}). Check --bmc, and that this machine can reach it.");
            }

            var pause = reply?.RetryAfter ?? (_bmc.Timeout / 60 * Math.Pow(2, attempt));
            Wait(pause < _bmc.Timeout ? pause : _bmc.Timeout);
        }
    }

    private RedfishReply Once(HttpMethod method, string link, JsonObject? body, string? ifMatch, CancellationToken cancel, int redirects = 0)
    {
        if (!Uri.TryCreate(_bmc.Address, link, out var uri) || uri.GetLeftPart(UriPartial.Authority) != _bmc.ToString())
        {
            throw Failure("bmc-refused", $"The BMC at {_bmc} points to {link}, which is another host and was not followed. If that is the BMC's own address, give it as --bmc.");
        }

        using var request = new HttpRequestMessage(method, uri);
        request.Content = body is null ? null : new ByteArrayContent(Encoding.UTF8.GetBytes(body.ToJsonString())) { Headers = { ContentType = new("application/json") } };
        foreach (var (name, value) in new[] { ("Accept", "application/json"), ("OData-Version", "4.0"), ("X-Auth-Token", _login?.Token), ("If-Match", ifMatch) })
        {
            _ = value is not null && request.Headers.TryAddWithoutValidation(name, value);
        }

        using var response = _http.SendAsync(request, cancel).GetAwaiter().GetResult();
        string? Header(string name) => response.Headers.NonValidated.TryGetValues(name, out var values) ? values.First() : null;
        if ((int)response.StatusCode is 301 or 302 or 307 or 308 && Header("Location") is { } moved && redirects < MostRedirects)
        {
            return Once(method, moved, body, ifMatch, cancel, redirects + 1);
        }

        var json = RedfishJson.Parse(response.Content.ReadAsByteArrayAsync(cancel).GetAwaiter().GetResult());
        return new(response.StatusCode, json, Header("ETag"), Header("Location")) { Token = Header("X-Auth-Token"), RetryAfter = response.Headers.RetryAfter?.Delta };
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
                + $"If the BMC's own console shows this SHA-256, use: --bmc-thumbprint {seen}");
        }
    }

    private void Wait(TimeSpan time)
    {
        _cancel.WaitHandle.WaitOne(time);
        _cancel.ThrowIfCancellationRequested();
    }
}
