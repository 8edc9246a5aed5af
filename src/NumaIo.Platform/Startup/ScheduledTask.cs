using System.Text;
using System.Xml.Linq;
using NumaIo.Platform.Processes;

namespace NumaIo.Platform.Startup;

/// <summary>A Windows task that runs NumaIo as SYSTEM, outside every logon. Only an administrator can register one.</summary>
internal static class ScheduledTask
{
    // The default, 7, is below normal, and the engines would inherit it.
    private const int NormalPriority = 4;

    private static readonly XNamespace Schema = "http://schemas.microsoft.com/windows/2004/02/mit/task";

    public static string Program => SystemTool.InWindows("schtasks.exe");

    public static string Definition(SelfCommand command, string description, bool atStartUp) =>
        Element(
                "Task",
                new XAttribute("version", "1.2"),
                Element("RegistrationInfo", Element("Description", description)),
                Element(
                    "Triggers",
                    atStartUp ? Element("BootTrigger", Element("Enabled", true), Element("Delay", "PT1M")) : null
                ),
                Element(
                    "Principals",
                    Element(
                        "Principal",
                        new XAttribute("id", "Author"),
                        Element("UserId", "S-1-5-18"),
                        Element("RunLevel", "HighestAvailable")
                    )
                ),
                Element(
                    "Settings",
                    Element("MultipleInstancesPolicy", "IgnoreNew"),
                    Element("DisallowStartIfOnBatteries", false),
                    Element("StopIfGoingOnBatteries", false),
                    Element("ExecutionTimeLimit", "PT0S"),
                    Element("Priority", NormalPriority)
                ),
                Element(
                    "Actions",
                    new XAttribute("Context", "Author"),
                    Element(
                        "Exec",
                        Element("Command", $"\"{command.Executable}\""),
                        Element("Arguments", command.WindowsArguments()),
                        Element("WorkingDirectory", command.WorkingFolder)
                    )
                )
            )
            .ToString();

    /// <summary>Null when the task is there; otherwise why it is not.</summary>
    public static string? Register(string name, string definition)
    {
        var folder = PathAccess.CreatePrivateFolder(Path.GetTempPath(), "numaio-");
        try
        {
            var file = Path.Combine(folder.FullName, "task.xml");
            File.WriteAllText(file, "<?xml version=\"1.0\" encoding=\"UTF-16\"?>\r\n" + definition, Encoding.Unicode);
            return Schtasks("/Create", "/TN", name, "/XML", file, "/F") is { Succeeded: false } refusal ? refusal.Output
                : Exists(name) ? null
                : "the Task Scheduler does not list the task";
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }

    public static bool Exists(string name) =>
        Schtasks("/Query", "/TN", name, "/XML").Output.Contains("<Exec", StringComparison.Ordinal);

    public static bool Start(string name) => Schtasks("/Run", "/TN", name).Succeeded;

    /// <summary>A program that the task has started goes on running.</summary>
    public static bool Remove(string name) => Schtasks("/Delete", "/TN", name, "/F").Succeeded;

    private static XElement Element(string name, params object?[] content) => new(Schema + name, content);

    private static (bool Succeeded, string Output) Schtasks(params string[] arguments) =>
        SystemTool.Run(Program, arguments);
}
