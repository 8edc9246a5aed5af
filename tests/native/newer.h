/* What mingw-w64 10 lacks, declared as Microsoft documents it. The prefix avoids a clash with newer headers. */
#pragma once
#include "fixtures.h"

typedef struct {
    DWORD NodeNumber;
    BYTE Reserved[18];
    WORD GroupCount;
    GROUP_AFFINITY GroupMasks[ANYSIZE_ARRAY];
} SDK_NUMA_NODE_RELATIONSHIP;

typedef struct {
    BYTE Level;
    BYTE Associativity;
    WORD LineSize;
    DWORD CacheSize;
    PROCESSOR_CACHE_TYPE Type;
    BYTE Reserved[18];
    WORD GroupCount;
    GROUP_AFFINITY GroupMasks[ANYSIZE_ARRAY];
} SDK_CACHE_RELATIONSHIP;

typedef struct {
    DWORD Size;
    DWORD Type;
    DWORD Id;
    WORD Group;
    BYTE LogicalProcessorIndex, CoreIndex, LastLevelCacheIndex, NumaNodeIndex, EfficiencyClass, AllFlags;
    DWORD Reserved;
    DWORD64 AllocationTag;
} SDK_SYSTEM_CPU_SET_INFORMATION;

typedef struct { DWORD Version, Size; WCHAR SerialNumber[128]; } SDK_STORAGE_ADAPTER_SERIAL_NUMBER;
typedef struct { DWORD Version, Size, NumaNode; } SDK_STORAGE_DEVICE_NUMA_PROPERTY;
typedef struct { ULONG Version; ULONGLONG Flags, FlagsMask; BOOLEAN Notify; } SDK_DISK_CLUSTER_INFO;
typedef struct { LONGLONG FileOffset, Length; DWORD Usage, Reserved; } SDK_FILE_REGION_INFO;
typedef struct { DWORD Flags, TotalRegionEntryCount, RegionEntryCount, Reserved; SDK_FILE_REGION_INFO Region[2]; } SDK_FILE_REGION_OUTPUT;
typedef struct { DWORD Version, Reserved1; DWORDLONG Attributes; } SDK_GET_DISK_ATTRIBUTES;

#define SDK_DISK_ATTRIBUTE_OFFLINE 1
#define SDK_DISK_ATTRIBUTE_READ_ONLY 2
#define SDK_IOCTL_DISK_GET_DISK_ATTRIBUTES CTL_CODE(IOCTL_DISK_BASE, 0x003c, METHOD_BUFFERED, FILE_ANY_ACCESS)
#define SDK_IOCTL_DISK_GET_CLUSTER_INFO CTL_CODE(IOCTL_DISK_BASE, 0x0085, METHOD_BUFFERED, FILE_ANY_ACCESS)
#define SDK_FSCTL_QUERY_FILE_REGIONS CTL_CODE(FILE_DEVICE_FILE_SYSTEM, 161, METHOD_BUFFERED, FILE_ANY_ACCESS)

_Static_assert(offsetof(SDK_NUMA_NODE_RELATIONSHIP, GroupMasks) == offsetof(NUMA_NODE_RELATIONSHIP, GroupMask), "the first mask stays in place");
_Static_assert(offsetof(SDK_CACHE_RELATIONSHIP, GroupMasks) == offsetof(CACHE_RELATIONSHIP, GroupMask), "the first mask stays in place");
