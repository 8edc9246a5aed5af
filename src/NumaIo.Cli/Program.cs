using System.CommandLine;
using NumaIo.Cli.Commands;
using NumaIo.Cli.Output;

TerminalWriter.Install();
var root = new RootCommand(
    "NumaIo measures how a server's NVMe drives scale under each NUMA setting, and says what stops them. Start with: numaio run quick --out results"
)
{
    TopologyCommand.Create(),
    DoctorCommand.Create(),
    PlanCommand.Create(),
    RunCommand.Create(),
    InvestigateCommand.Create(),
    TuneCommand.Create(),
    ResultsCommand.Create(),
    StopCommand.Create(),
    ReportCommand.Create(),
    CompareCommand.Create(),
    ImportCommand.Create(),
    TraceCommand.Create(),
    BiosCommand.Create(),
    MemoryCommand.Create(),
    ProfilesCommand.Create(),
    Invocation.Json,
};
return (int)Invocation.Run(root, args);
