using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>What the history says of one drive's flash, for one kind of access.</summary>
internal sealed class DriveCondition
{
    private readonly List<double> _rounds = [];
    private readonly PreconditionSettings _settings;
    private readonly string _key;
    private readonly Access _access;
    private readonly Workload _next;

    /// <param name="next">The workload that it is to run.</param>
    public DriveCondition(Situation situation, PreconditionSettings settings, Target target, Workload next)
    {
        (_settings, _key, _access, _next) = (settings, target.Key, Access.Of(next), next);

        // Nobody knows how long the drive lay idle between two commands, or whether it lost power. Only reads stay steady through that.
        if (!_access.Writes && target.Kind == TargetKind.Raw)
        {
            Follow(situation.Earlier, situation.Campaign);
            StartOverIf(!IsDecided);
            Failed = false;
        }

        Follow(situation.Recent, situation.Campaign);
    }

    public int Rounds => _rounds.Count;

    /// <summary>The time since it last had this load.</summary>
    public double IdleSeconds { get; private set; }

    /// <summary>Whether one of its rounds failed under this command, so that it gets no more.</summary>
    public bool Failed { get; private set; }

    public bool IsDecided => State != DriveState.Filled;

    /// <summary>Given that the drive is filled.</summary>
    public DriveState State =>
        SteadyState.ReachedAfter(_rounds) <= _settings.MaxRounds ? DriveState.Steady
        : Rounds >= _settings.MaxRounds ? DriveState.NotSteady
        : DriveState.Filled;

    /// <summary>Paced writes keep a drive steady only for more paced writes.</summary>
    public static bool KeepsLoaded(Workload run, Workload next) =>
        !Access.HasPacedWrites(run) || Access.HasPacedWrites(next);

    private void Follow(IEnumerable<Step> steps, Campaign campaign)
    {
        foreach (var step in steps)
        {
            switch (step)
            {
                case SearchStep:
                    break;
                case RoundStep round when Access.Of(round.Workload) == _access:
                    Add(round.Drives.FirstOrDefault(drive => drive.Key == _key));
                    break;
                case RunStep run when Access.Of(run.Point.Workload) == _access:
                    var loaded =
                        KeepsLoaded(run.Point.Workload, _next)
                        && run.Drives.Any(drive => drive.Key == _key && drive.Measurement is not null);
                    var runSeconds = campaign.TimingOf(run.Point.Workload).Seconds;
                    IdleSeconds = loaded ? 0 : IdleSeconds + (run.Counts || run.Launches.Count > 0 ? runSeconds : 0);
                    StartOverIf(_access.Writes && IdleSeconds > _settings.MaxIdleSeconds);
                    break;
                default:
                    StartOverIf(_access.Writes || WroteToIt(step));
                    break;
            }
        }
    }

    private void Add(RoundResult? result)
    {
        if (result?.Failure is not null)
        {
            Failed = true;
            _rounds.Clear();
        }
        else if (result?.Iops is { } iops)
        {
            StartOverIf(result.Round == 1);
            _rounds.Add(iops);
            IdleSeconds = 0;
        }
    }

    private void StartOverIf(bool lost)
    {
        if (lost)
        {
            _rounds.Clear();
        }
    }

    private bool WroteToIt(Step step) =>
        step switch
        {
            FillStep fill => fill.Drives.Any(drive => drive.Key == _key),
            RandomFillStep fill => fill.Drives.Any(drive => drive.Key == _key),
            RoundStep round => round.Workload.Writes && round.Drives.Any(drive => drive.Key == _key),
            RunStep run => run.Point.Workload.Writes && run.Drives.Any(drive => drive.Key == _key),
            _ => false,
        };
}
