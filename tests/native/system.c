/* What the kernel answers about time, its version and the job. */
#include "newer.h"
#include <pdh.h>

#define SECONDS(count) { .QuadPart = (count) * 10000000LL }

/* The public header hides BootTimeBias: it follows four reserved bytes. */
static void save_time_of_day(const char *name, LONGLONG boot, LONGLONG clock_change)
{
    SYSTEM_TIMEOFDAY_INFORMATION *time = fresh();
    time->BootTime.QuadPart = boot + clock_change;
    time->CurrentTime.QuadPart = boot + clock_change + 123456789;
    memcpy(time->Reserved1 + sizeof(ULONG), &clock_change, sizeof clock_change);
    save(name, time, sizeof *time);
}

static void save_job_limits(const char *name, DWORD flags)
{
    JOBOBJECT_BASIC_LIMIT_INFORMATION *limits = fresh();
    limits->LimitFlags = flags;
    limits->Affinity = 0xF0;
    save(name, limits, sizeof *limits);
}

void save_system(void)
{
    /* Reserved1 holds the DPC time, then the interrupt time. */
    static const SYSTEM_PROCESSOR_PERFORMANCE_INFORMATION times[] = {
        { .IdleTime = SECONDS(700), .KernelTime = SECONDS(900), .UserTime = SECONDS(100), .Reserved1 = { SECONDS(30), SECONDS(20) }, .Reserved2 = 7 },
        { .IdleTime = SECONDS(990), .KernelTime = SECONDS(995), .UserTime = SECONDS(5) },
    };
    save("cpu-times", times, sizeof times);
    save("cpu-times-without-dpc", &times[1], sizeof times[1]);

    static const SDK_SYSTEM_CPU_SET_INFORMATION sets[] = {
        { .Size = sizeof sets[0], .Id = 256, .Group = 0, .LogicalProcessorIndex = 0 },
        { .Size = sizeof sets[0], .Id = 325, .Group = 1, .LogicalProcessorIndex = 5, .CoreIndex = 4 },
    };
    save("cpu-sets", sets, sizeof sets);

    static const OSVERSIONINFOW version = { .dwOSVersionInfoSize = sizeof version, .dwMajorVersion = 10, .dwBuildNumber = 20348, .dwPlatformId = VER_PLATFORM_WIN32_NT };
    save("version", &version, sizeof version);

    static const PDH_FMT_COUNTERVALUE some_memory = { .largeValue = 65536 }, no_memory = { .largeValue = 0 };
    save("counter-65536", &some_memory, sizeof some_memory);
    save("counter-0", &no_memory, sizeof no_memory);

    save_time_of_day("boot", 133500000000000000, 0);
    save_time_of_day("boot-after-clock-change", 133500000000000000, -36000000000);
    save_time_of_day("boot-next", 133500009000000000, 0);

    static const GROUP_AFFINITY some[] = { { .Mask = 0x3, .Group = 0 }, { .Mask = 0xFF00, .Group = 1 } };
    static const GROUP_AFFINITY all[] = { { .Mask = ~0ULL, .Group = 0 }, { .Mask = ~0ULL, .Group = 1 } };
    save("job-groups-some", some, sizeof some);
    save("job-groups-all", all, sizeof all);
    save("affinity-group-1", &all[1], sizeof all[1]);
    save_job_limits("job-limits-affinity", JOB_OBJECT_LIMIT_AFFINITY);
    save_job_limits("job-limits-other", JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
}
