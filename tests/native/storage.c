/* What disks, volumes and files answer, and the queries that NumaIo must send. */
#include "newer.h"
#include <initguid.h>
#include <diskguid.h>
#include <fltuser.h>
#include <nvme.h>

static const GUID spaces_partition = { 0xe75caf8f, 0xf680, 0x4cee, { 0xaf, 0xa3, 0xb0, 0x01, 0xe5, 0x6e, 0xfc, 0x2d } };
static const GUID cluster_partition = { 0xdb97dba9, 0x0840, 0x4bae, { 0x97, 0xf0, 0xff, 0xb9, 0xa3, 0x27, 0xc7, 0xe1 } };

static DWORD append(STORAGE_DEVICE_DESCRIPTOR *descriptor, const char *text)
{
    if (!text) {
        return 0;
    }
    DWORD offset = descriptor->Size;
    strcpy((char *)descriptor + offset, text);
    descriptor->Size += strlen(text) + 1;
    return offset;
}

static void save_descriptor(const char *name, STORAGE_BUS_TYPE bus, const char *vendor, const char *product, const char *revision, const char *serial)
{
    STORAGE_DEVICE_DESCRIPTOR *descriptor = fresh();
    descriptor->Version = descriptor->Size = sizeof *descriptor;
    descriptor->BusType = bus;
    descriptor->VendorIdOffset = append(descriptor, vendor);
    descriptor->ProductIdOffset = append(descriptor, product);
    descriptor->ProductRevisionOffset = append(descriptor, revision);
    descriptor->SerialNumberOffset = append(descriptor, serial);
    save(name, descriptor, descriptor->Size);
}

static void save_adapter(const char *name, STORAGE_BUS_TYPE bus)
{
    STORAGE_ADAPTER_DESCRIPTOR *adapter = fresh();
    adapter->Version = adapter->Size = sizeof *adapter;
    adapter->BusType = bus;
    save(name, adapter, sizeof *adapter);
}

STORAGE_PROTOCOL_DATA_DESCRIPTOR *ask_nvme(const char *name, STORAGE_PROPERTY_ID property, DWORD type, DWORD value, DWORD bytes, size_t *length)
{
    const STORAGE_PROTOCOL_SPECIFIC_DATA request = {
        .ProtocolType = ProtocolTypeNvme,
        .DataType = type,
        .ProtocolDataRequestValue = value,
        .ProtocolDataOffset = sizeof request,
        .ProtocolDataLength = bytes,
    };
    *length = offsetof(STORAGE_PROPERTY_QUERY, AdditionalParameters) + sizeof request + bytes;

    STORAGE_PROPERTY_QUERY *query = fresh();
    query->PropertyId = property;
    query->QueryType = PropertyStandardQuery;
    memcpy((BYTE *)query + offsetof(STORAGE_PROPERTY_QUERY, AdditionalParameters), &request, sizeof request);
    save(name, query, *length);

    STORAGE_PROTOCOL_DATA_DESCRIPTOR *reply = fresh();
    reply->Version = reply->Size = sizeof *reply;
    reply->ProtocolSpecificData = request;
    return reply;
}

static void save_identify(void)
{
    size_t length;
    STORAGE_PROTOCOL_DATA_DESCRIPTOR *reply = ask_nvme(
        "query-identify", StorageAdapterProtocolSpecificProperty, NVMeDataTypeIdentify, NVME_IDENTIFY_CNS_CONTROLLER, sizeof(NVME_IDENTIFY_CONTROLLER_DATA), &length);
    NVME_IDENTIFY_CONTROLLER_DATA *data = nvme_data(reply);
    memcpy(data->SN, "SYNTH0001           ", sizeof data->SN);
    memcpy(data->MN, "Synthetic NVMe 1.92TB with a long name  ", sizeof data->MN);
    memcpy(data->FR, "FW123456", sizeof data->FR);
    data->RAB = 'x';
    save("identify", reply, length);

    STORAGE_PROPERTY_QUERY *query = fresh();
    query->PropertyId = StorageDeviceNumaProperty;
    save("query-numa", query, sizeof *query);
}

static void save_gpt(const char *name, DWORD count, const GUID *types)
{
    DRIVE_LAYOUT_INFORMATION_EX *layout = fresh();
    PARTITION_INFORMATION_EX *entry = layout->PartitionEntry;
    layout->PartitionStyle = PARTITION_STYLE_GPT;
    layout->PartitionCount = count;
    for (DWORD i = 0; i < count; i++, entry++) {
        entry->PartitionStyle = PARTITION_STYLE_GPT;
        entry->StartingOffset.QuadPart = (LONGLONG)i << 30;
        entry->PartitionLength.QuadPart = 1 << 30;
        entry->Gpt.PartitionType = types[i];
    }
    save(name, layout, (BYTE *)entry - (BYTE *)layout);
}

static void save_mbr(const char *name, PARTITION_STYLE style, DWORD signature, DWORD slots, BYTE first_type)
{
    DRIVE_LAYOUT_INFORMATION_EX *layout = fresh();
    layout->PartitionStyle = style;
    layout->PartitionCount = slots;
    layout->Mbr.Signature = signature;
    layout->PartitionEntry[0].PartitionLength.QuadPart = first_type ? 1 << 30 : 0;
    layout->PartitionEntry[0].Mbr.PartitionType = first_type;
    save(name, layout, offsetof(DRIVE_LAYOUT_INFORMATION_EX, PartitionEntry) + slots * sizeof(PARTITION_INFORMATION_EX));
}

static void save_extents(const char *name, DWORD count, const DWORD *disks)
{
    VOLUME_DISK_EXTENTS *extents = fresh();
    DISK_EXTENT *extent = extents->Extents;
    extents->NumberOfDiskExtents = count;
    for (DWORD i = 0; i < count; i++, extent++) {
        extent->DiskNumber = disks[i];
        extent->StartingOffset.QuadPart = 1 << 20;
        extent->ExtentLength.QuadPart = 1 << 30;
    }
    save(name, extents, (BYTE *)extent - (BYTE *)extents);
}

static void save_cluster(const char *name, ULONGLONG flags)
{
    SDK_DISK_CLUSTER_INFO *info = fresh();
    info->Version = sizeof *info;
    info->Flags = flags;
    save(name, info, sizeof *info);
}

static void save_attributes(const char *name, DWORDLONG flags)
{
    const SDK_GET_DISK_ATTRIBUTES attributes = { .Version = sizeof attributes, .Attributes = flags };
    save(name, &attributes, sizeof attributes);
}

/* The strings are not ended by a zero, and the instance's name follows the filter's. */
static void save_minifilter(const char *name, const WCHAR *filter)
{
    INSTANCE_FULL_INFORMATION *instance = fresh();
    instance->FilterNameBufferOffset = sizeof *instance;
    instance->FilterNameLength = wcslen(filter) * sizeof(WCHAR);
    instance->InstanceNameBufferOffset = instance->FilterNameBufferOffset + instance->FilterNameLength;
    instance->InstanceNameLength = 8 * sizeof(WCHAR);
    wcscat(wcscpy((WCHAR *)(instance + 1), filter), L"Instance");
    save(name, instance, instance->InstanceNameBufferOffset + instance->InstanceNameLength);
}

void save_storage(void)
{
    save_descriptor("descriptor-nvme", BusTypeNvme, "NVMe    ", "Synthetic NVMe 1", "3456", "0000_0000_0000_0001.");
    save_descriptor("descriptor-sata", BusTypeSata, NULL, "Synthetic SATA  ", "1.0 ", "     SATA0001");
    save_descriptor("descriptor-spaces", BusTypeSpaces, "Msft    ", "Storage Space   ", "0.1 ", NULL);
    save_descriptor("descriptor-vmd", BusTypeRAID, "NVMe    ", "Synthetic NVMe 1", "3456", "SYNTH0004");
    save_descriptor("descriptor-raid-volume", BusTypeRAID, "Intel   ", "Raid 1 Volume   ", "1.0.", "Volume0");
    save_attributes("attributes-online", 0);
    save_attributes("attributes-offline", SDK_DISK_ATTRIBUTE_OFFLINE);
    save_attributes("attributes-read-only", SDK_DISK_ATTRIBUTE_READ_ONLY);
    save_attributes("attributes-both", SDK_DISK_ATTRIBUTE_OFFLINE | SDK_DISK_ATTRIBUTE_READ_ONLY);
    save_minifilter("minifilter-defender", L"WdFilter");
    save_minifilter("minifilter-wof", L"Wof");
    save_adapter("adapter-nvme", BusTypeNvme);
    save_adapter("adapter-raid", BusTypeRAID);
    save_identify();

    static const SDK_STORAGE_ADAPTER_SERIAL_NUMBER serial = { sizeof serial, sizeof serial, L"SYNTH0001           _0006" };
    static const SDK_STORAGE_DEVICE_NUMA_PROPERTY node = { sizeof node, sizeof node, 2 }, no_node = { sizeof node, sizeof node, MAXDWORD };
    static const SDK_FILE_REGION_OUTPUT written = { 0, 1, 1, 0, { { 0, 8192, 1, 0 } } }, half = { 0, 2, 2, 0, { { 0, 4096, 1, 0 }, { 4096, 4096, 0, 0 } } };
    static const DISK_GEOMETRY_EX geometry = { .Geometry = { .MediaType = FixedMedia, .SectorsPerTrack = 63, .BytesPerSector = 4096 }, .DiskSize.QuadPart = 1920383410176 };
    save("adapter-serial", &serial, sizeof serial);
    save("numa-2", &node, sizeof node);
    save("numa-unknown", &no_node, sizeof no_node);
    save("regions-written", &written, sizeof written - sizeof written.Region[0]);
    save("regions-half-written", &half, sizeof half);
    save("geometry", &geometry, sizeof geometry);

    for (DWORD disk = 0; disk < 5; disk++) {
        char name[16];
        snprintf(name, sizeof name, "number-%lu", disk);
        save(name, &(STORAGE_DEVICE_NUMBER){ .DeviceType = FILE_DEVICE_DISK, .DeviceNumber = disk }, sizeof(STORAGE_DEVICE_NUMBER));
    }

    save_gpt("layout-gpt-windows", 3, (GUID[]){ PARTITION_SYSTEM_GUID, PARTITION_MSFT_RESERVED_GUID, PARTITION_BASIC_DATA_GUID });
    save_gpt("layout-gpt-spaces", 2, (GUID[]){ PARTITION_MSFT_RESERVED_GUID, spaces_partition });
    save_gpt("layout-gpt-dynamic", 2, (GUID[]){ PARTITION_LDM_METADATA_GUID, PARTITION_LDM_DATA_GUID });
    save_gpt("layout-gpt-cluster", 1, &cluster_partition);
    save_gpt("layout-gpt-empty", 0, NULL);
    save_mbr("layout-mbr-ntfs", PARTITION_STYLE_MBR, 0x1234, 4, PARTITION_IFS);
    save_mbr("layout-mbr-dynamic", PARTITION_STYLE_MBR, 0x1234, 4, PARTITION_LDM);
    save_mbr("layout-mbr-empty", PARTITION_STYLE_MBR, 0, 4, PARTITION_ENTRY_UNUSED);
    save_mbr("layout-mbr-signed", PARTITION_STYLE_MBR, 0x1234, 0, PARTITION_ENTRY_UNUSED);
    save_mbr("layout-mbr-blank", PARTITION_STYLE_MBR, 0, 0, PARTITION_ENTRY_UNUSED);
    save_mbr("layout-raw", PARTITION_STYLE_RAW, 0, 0, PARTITION_ENTRY_UNUSED);
    save_extents("extents-0", 1, (DWORD[]){ 0 });
    save_extents("extents-1-3", 3, (DWORD[]){ 1, 3, 1 });
    save_cluster("cluster-no", 8 /* PNP_ARRIVAL_COMPLETE */);
    save_cluster("cluster-yes", 8 | 1 /* ENABLED */);
}
