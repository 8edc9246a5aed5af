using System.Text;
using System.Text.Json.Nodes;
using NumaIo.Model;
using NumaIo.Model.Numa;

namespace NumaIo.Tests.Numa;

public class NumaProfileTests
{
    [Fact]
    public void Each_built_in_profile_is_named_after_its_file() =>
        Assert.Equal(BuiltInProfiles.Names(BuiltInProfiles.Numa).Except(["smt"]), NumaProfiles.BuiltIn.Select(profile => profile.Name));

    [Theory]
    [InlineData(BiosVendor.Dell)]
    [InlineData(BiosVendor.Hpe)]
    [InlineData(BiosVendor.Lenovo)]
    [InlineData(BiosVendor.Supermicro)]
    public void A_family_of_profiles_sets_the_same_attributes_to_different_values(BiosVendor vendor)
    {
        var profiles = NumaProfiles.BuiltIn.Where(profile => (profile.Name, vendor) != ("nps0", BiosVendor.Hpe));
        foreach (var family in profiles.GroupBy(profile => profile.Processor, profile => profile.Bios[vendor]))
        {
            Assert.Single(family.Select(settings => string.Join(' ', settings.SelectMany(setting => setting.Names))).Distinct());
            Assert.Distinct(family.Select(settings => string.Join(' ', settings.Select(setting => setting.Values[0]))));
        }

        Assert.Equal(("Enabled", "Disabled"), (NumaProfiles.Smt(on: true)[vendor].Single().Values[0], NumaProfiles.Smt(on: false)[vendor].Single().Values[0]));
    }

    [SkippableTheory]
    [InlineData(BiosVendor.Dell, "dell-r6515-epyc7402p-bios.json")]
    [InlineData(BiosVendor.Hpe, "hpe-dl385g10plusv2-epyc7763-bios.json")]
    public void The_attribute_names_are_those_of_real_servers(BiosVendor vendor, string sample)
    {
        var attributes = JsonNode.Parse(File.ReadAllText(Repository.Sample("redfish", sample)))!["Attributes"]!.AsObject();
        var settings = NumaProfiles.BuiltIn.Single(profile => profile.Name == "nps4").Bios[vendor].Concat(NumaProfiles.Smt(on: true)[vendor]);

        Assert.All(settings, setting => Assert.Contains(setting.Names, attributes.ContainsKey));
    }

    [Fact]
    public void A_users_profile_is_read_as_Windows_saves_it()
    {
        var text = """{ "Name": "NPS2-ccx", "memoryDomainsPerPackage": "2", "l3AsNode": true, "bios": { "DELL": { "Nps": 2, "A | B": ["On", "Enabled"], } } }""";

        var profile = NumaProfileReader.Read([.. Encoding.Unicode.Preamble, .. Encoding.Unicode.GetBytes(text)], "mine.json");

        Assert.Equal(("nps2-ccx", 2, true, null), (profile.Name, profile.MemoryDomainsPerPackage, profile.L3AsNode, profile.Processor));
        Assert.Equal(
            ["Nps=2", "A,B=On,Enabled"],
            profile.Bios[BiosVendor.Dell].Select(setting => $"{string.Join(',', setting.Names)}={string.Join(',', setting.Values)}"));
    }

    [Fact]
    public void Every_problem_of_a_profile_is_reported_at_once()
    {
        var text = """{ "name": "a/b", "processor": "intell", "l3AsNod": true, "bios": { "del": {}, "hpe": { "X": [] } } }""";

        var error = Assert.Throws<NumaIoException>(() => NumaProfileReader.Read(Encoding.UTF8.GetBytes(text), "mine.json"));

        Assert.Equal("numa-profile-invalid", error.Id);
        string[] expected = ["6 problems", "\"a/b\"", "mean \"intel\"", "memoryDomainsPerPackage", "mean \"l3AsNode\"", "mean \"dell\"", "bios.hpe.X"];
        Assert.All(expected, part => Assert.Contains(part, error.Message));
    }
}
