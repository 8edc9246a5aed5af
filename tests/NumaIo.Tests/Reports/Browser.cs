using System.Collections.Concurrent;
using Microsoft.Playwright;

namespace NumaIo.Tests.Reports;

/// <summary>How a reader sees a page. A phone is 390 pixels wide and has a touch screen.</summary>
public sealed record View(bool Phone = false, bool Dark = false, bool Scripts = true);

[CollectionDefinition(Browser.Name)]
public sealed class BrowserLane : ICollectionFixture<Browser>;

/// <summary>One Chromium for the tests in <c>[Collection(Browser.Name)]</c>, which run one at a time.</summary>
public sealed class Browser : IAsyncLifetime, IDisposable
{
    public const string Name = "Browser";

    private readonly TempFolder _folder = new();
    private IPlaywright? _playwright;
    private IBrowser? _chromium;
    private IPage? _page;

    /// <summary>What the open page wrote to the console, threw, or asked for besides its own file.</summary>
    public ConcurrentQueue<string> Complaints { get; } = [];

    public async Task InitializeAsync()
    {
        if ((Programs.Find("chromium") ?? Programs.Find("google-chrome")) is { } path)
        {
            _playwright = await Playwright.CreateAsync();
            _chromium = await _playwright.Chromium.LaunchAsync(
                new() { ExecutablePath = path, Args = ["--disable-gpu", "--disable-quic"] }
            );
        }
    }

    /// <summary>Opens the page from a file, as a reader does, and closes the one before.</summary>
    public async Task<IPage> Open(string html, View? view = null)
    {
        Skip.If(_chromium is null, "Chromium is not on PATH.");
        await (_page?.CloseAsync() ?? Task.CompletedTask);
        Complaints.Clear();

        view ??= new();
        _page = await _chromium.NewPageAsync(
            new()
            {
                ViewportSize = view.Phone ? new() { Width = 390, Height = 844 } : new() { Width = 1280, Height = 800 },
                HasTouch = view.Phone,
                ColorScheme = view.Dark ? ColorScheme.Dark : ColorScheme.Light,
                JavaScriptEnabled = view.Scripts,
            }
        );
        var address = new Uri(_folder.Write("report.html", html)).AbsoluteUri;
        _page.Console += (_, message) => Complaints.Enqueue(message.Text);
        _page.PageError += (_, error) => Complaints.Enqueue(error);
        _page.Request += (_, request) =>
        {
            if (request.Url != address)
            {
                Complaints.Enqueue($"It asked for {request.Url}");
            }
        };
        await _page.GotoAsync(address);
        return _page;
    }

    public Task DisposeAsync() => _chromium?.CloseAsync() ?? Task.CompletedTask;

    public void Dispose()
    {
        _playwright?.Dispose();
        _folder.Dispose();
    }
}
