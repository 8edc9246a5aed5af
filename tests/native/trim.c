/* The request that trims a range, and what a disk says of trim and of its write cache. */
#include "fixtures.h"

void save_trim(void)
{
    struct trim { DEVICE_MANAGE_DATA_SET_ATTRIBUTES header; DEVICE_DATA_SET_RANGE range; } *request = fresh();
    request->header.Size = sizeof request->header;
    request->header.Action = DeviceDsmAction_Trim;
    request->header.Flags = 0x80000000; /* DEVICE_DSM_FLAG_TRIM_NOT_FS_ALLOCATED, which mingw-w64 10 has only in the drivers' ntddstor.h */
    request->header.DataSetRangesOffset = offsetof(struct trim, range);
    request->header.DataSetRangesLength = sizeof request->range;
    request->range.StartingOffset = 30LL << 40;
    request->range.LengthInBytes = 1 << 30;
    save("trim", request, sizeof *request);

    DEVICE_TRIM_DESCRIPTOR *trim = fresh();
    trim->Version = trim->Size = sizeof *trim;
    save("trim-disabled", trim, sizeof *trim);
    trim->TrimEnabled = TRUE;
    save("trim-enabled", trim, sizeof *trim);

    STORAGE_WRITE_CACHE_PROPERTY *cache = fresh();
    cache->Version = cache->Size = sizeof *cache;
    save("write-cache-unknown", cache, sizeof *cache);
    cache->WriteCacheType = WriteCacheTypeWriteBack;
    cache->WriteCacheEnabled = WriteCacheEnabled;
    save("write-cache-enabled", cache, sizeof *cache);
    cache->WriteCacheEnabled = WriteCacheDisabled;
    save("write-cache-disabled", cache, sizeof *cache);
    cache->WriteCacheType = WriteCacheTypeNone;
    save("write-cache-absent", cache, sizeof *cache);
}
