/* What NumaIo sends to start and stop its trace session. */
#include "fixtures.h"
#include <evntrace.h>

typedef struct {
    EVENT_TRACE_PROPERTIES properties;
    WCHAR name[1024];
    WCHAR file[1024];
} SESSION;

void save_tracing(void)
{
    SESSION *session = fresh();
    EVENT_TRACE_PROPERTIES *properties = &session->properties;
    properties->Wnode.BufferSize = sizeof *session;
    properties->Wnode.Guid = (GUID){ 0x6f1d3c52, 0x8b0e, 0x4c7a, { 0x9d, 0x41, 0x2e, 0x5a, 0x7b, 0x90, 0xc3, 0xf8 } };
    properties->Wnode.Flags = WNODE_FLAG_TRACED_GUID;
    properties->LoggerNameOffset = offsetof(SESSION, name);
    properties->LogFileNameOffset = offsetof(SESSION, file);
    save("trace-stop", session, sizeof *session);

    /* For 8 CPUs and 100 MiB. */
    properties->Wnode.ClientContext = 1;
    properties->BufferSize = 256;
    properties->MinimumBuffers = 80;
    properties->MaximumBuffers = 320;
    properties->MaximumFileSize = 100;
    properties->LogFileMode = EVENT_TRACE_SYSTEM_LOGGER_MODE | EVENT_TRACE_FILE_MODE_SEQUENTIAL;
    properties->EnableFlags = EVENT_TRACE_FLAG_PROFILE | EVENT_TRACE_FLAG_IMAGE_LOAD | EVENT_TRACE_FLAG_THREAD | EVENT_TRACE_FLAG_PROCESS;
    wcscpy(session->file, L"C:\\t.etl");
    save("trace-start", session, sizeof *session);

    /* PerfInfo's SampledProfile. */
    static const CLASSIC_EVENT_ID sample = { .EventGuid = { 0xce1dbfb4, 0x137e, 0x4da6, { 0x87, 0xb0, 0x3f, 0x59, 0xaa, 0x10, 0x2c, 0xbc } }, .Type = 46 };
    save("trace-sample-event", &sample, sizeof sample);

    static const TOKEN_PRIVILEGES enabling = { 1, { { .Luid = { .LowPart = 11, .HighPart = 1 }, .Attributes = SE_PRIVILEGE_ENABLED } } };
    save("trace-privilege", &enabling, sizeof enabling);
}
