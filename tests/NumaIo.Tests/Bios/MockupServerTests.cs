using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using Xunit.Abstractions;

namespace NumaIo.Tests.Bios;

/// <summary>Runs <c>numaio bios</c> against the DMTF's Redfish-Mockup-Server, serving captures of real BMCs.</summary>
public class MockupServerTests(ITestOutputHelper output)
{
    [SkippableTheory]
    [InlineData("dell", "snc-off", "snc2")]
    [InlineData("hpe", null, "nps4")]
    [InlineData("lenovo", "snc-off", "snc2")]
    [InlineData("supermicro", null, "snc4")]
    public void A_profile_is_read_staged_and_then_shown_as_pending(string vendor, string? current, string wanted)
    {
        using var server = new MockupServer(vendor, output);
        var before = server.Bios("show").Expect(0).Json;
        Assert.Equal(
            (vendor, current, true),
            ((string?)before["vendor"], (string?)before["profile"], (bool?)before["smt"])
        );
        Assert.Empty(before["pending"]!.AsArray());

        Assert.DoesNotContain("no attribute registry", server.Bios("set", wanted, "--smt", "off").Expect(0).Stderr);

        var after = server.Bios("show").Expect(0).Json;
        Assert.Equal((wanted, 2), ((string?)after["pendingProfile"], after["pending"]!.AsArray().Count));
    }

    [SkippableTheory]
    [InlineData("dell_multi_dpu", "System Lockdown mode")]
    [InlineData("nvidia_viking", "made by NVIDIA")]
    [InlineData("nvidia_gh200", "does not name")]
    public void A_bios_that_cannot_be_set_is_refused_with_the_cause(string mockup, string cause)
    {
        using var server = new MockupServer(mockup, output);
        Assert.Contains(cause, server.Bios("set", "snc2").Expect(2).Stderr);
    }

    private sealed class MockupServer : IDisposable
    {
        private readonly ITestOutputHelper _output;
        private readonly Process _process;
        private readonly int _port = FreePort();

        public MockupServer(string name, ITestOutputHelper output)
        {
            var server = Environment.GetEnvironmentVariable("NUMAIO_REDFISH_SERVER");
            var mockups = Environment.GetEnvironmentVariable("NUMAIO_REDFISH_MOCKUPS");
            Skip.If(
                string.IsNullOrEmpty(server) || string.IsNullOrEmpty(mockups),
                "Set NUMAIO_REDFISH_SERVER to a checkout of DMTF/Redfish-Mockup-Server, and NUMAIO_REDFISH_MOCKUPS to tests/mockups in one of NVIDIA/libredfish."
            );
            _output = output;
            _process = Programs.Start(
                "python3",
                [
                    Path.Combine(server, "redfishMockupServer.py"),
                    "--host",
                    "127.0.0.1",
                    "--port",
                    $"{_port}",
                    "--dir",
                    Path.Combine(mockups, name),
                ]
            );

            // It logs every request, and would stall on a full pipe.
            _process.BeginOutputReadLine();
            _process.BeginErrorReadLine();
            Programs.WaitUntil(() => _process.HasExited || IsListening(), "the mock-up server listens");
            Assert.False(
                _process.HasExited,
                "The mock-up server ended. The python3 on PATH needs the packages in its requirements.txt."
            );
        }

        public Finished Bios(params string[] arguments)
        {
            var finished = Programs.Run(
                Programs.NumaIo,
                ["bios", .. arguments, "--bmc", $"http://127.0.0.1:{_port}", "--bmc-user", FakeBmc.User, "--json"],
                new() { ["NUMAIO_BMC_PASSWORD"] = FakeBmc.Password }
            );
            _output.WriteLine(finished.Stdout);
            return finished;
        }

        public void Dispose()
        {
            _process.Kill();
            _process.Dispose();
        }

        private static int FreePort()
        {
            using var listener = new TcpListener(IPAddress.Loopback, 0);
            listener.Start();
            return ((IPEndPoint)listener.LocalEndpoint).Port;
        }

        private bool IsListening()
        {
            using var client = new TcpClient();
            return Record.Exception(() => client.Connect(IPAddress.Loopback, _port)) is null;
        }
    }
}
