/* The headers' value of each constant that the C# declares, under its C# name. */
#include "newer.h"
#include <ntddscsi.h>
#include <cfgmgr32.h>
#include <fltuser.h>
#include <pdh.h>
#include <evntrace.h>
#include <initguid.h>
#include <devpkey.h>
#include <pciprop.h>

static FILE *out;

static void number(const char *name, DWORD value)
{
    fprintf(out, "%s=%lX\n", name, value);
}

static void key(const char *name, const DEVPROPKEY *value)
{
    fprintf(out, "DeviceProperty.%s=", name);
    for (size_t i = 0; i < sizeof *value; i++) {
        fprintf(out, "%02X", ((const BYTE *)value)[i]);
    }
    fputc('\n', out);
}

void save_constants(void)
{
    out = fopen("constants.txt", "wb");
    number("Ioctl.StorageGetDeviceNumber", IOCTL_STORAGE_GET_DEVICE_NUMBER);
    number("Ioctl.StorageQueryProperty", IOCTL_STORAGE_QUERY_PROPERTY);
    number("Ioctl.DiskGetDriveGeometryEx", IOCTL_DISK_GET_DRIVE_GEOMETRY_EX);
    number("Ioctl.DiskGetDriveLayoutEx", IOCTL_DISK_GET_DRIVE_LAYOUT_EX);
    number("Ioctl.DiskGetClusterInfo", SDK_IOCTL_DISK_GET_CLUSTER_INFO);
    number("Ioctl.DiskGetDiskAttributes", SDK_IOCTL_DISK_GET_DISK_ATTRIBUTES);
    number("Disk.AttributesBytes", sizeof(SDK_GET_DISK_ATTRIBUTES));
    number("CounterCalls.FormatLarge", PDH_FMT_LARGE);
    number("CounterCalls.ValueBytes", sizeof(PDH_FMT_COUNTERVALUE));
    number("FilterCalls.InstanceFullInformation", InstanceFullInformation);
    number("FilterCalls.Win32Facility", HRESULT_FROM_WIN32(1) - 1);
    number("Ioctl.VolumeGetVolumeDiskExtents", IOCTL_VOLUME_GET_VOLUME_DISK_EXTENTS);
    number("Ioctl.ScsiGetAddress", IOCTL_SCSI_GET_ADDRESS);
    number("Win32Error.NoMoreItems", ERROR_NO_MORE_ITEMS);
    number("Ioctl.QueryFileRegions", SDK_FSCTL_QUERY_FILE_REGIONS);
    number("StorageProperty.Device", StorageDeviceProperty);
    number("StorageProperty.Adapter", StorageAdapterProperty);
    number("StorageProperty.AdapterSerialNumber", StorageAdapterSerialNumberProperty);
    number("StorageProperty.DeviceWriteCache", StorageDeviceWriteCacheProperty);
    number("StorageProperty.DeviceTrim", StorageDeviceTrimProperty);
    number("WindowsTrimHandle.ManageDataSet", IOCTL_STORAGE_MANAGE_DATA_SET_ATTRIBUTES);
    number("WindowsTrimHandle.WriteAccess", GENERIC_WRITE);
    number("SystemCalls.RelationAll", RelationAll);
    number("SystemCalls.JobObjectBasicLimitInformation", JobObjectBasicLimitInformation);
    number("SystemCalls.JobObjectGroupInformationEx", JobObjectGroupInformationEx);
    number("SystemCalls.BasicLimitBytes", sizeof(JOBOBJECT_BASIC_LIMIT_INFORMATION));
    number("SystemCalls.SystemTimeOfDayInformation", SystemTimeOfDayInformation);
    number("SystemCalls.TimeOfDayBytes", sizeof(SYSTEM_TIMEOFDAY_INFORMATION));
    number("SystemCalls.SystemProcessorPerformanceInformation", SystemProcessorPerformanceInformation);
    number("SystemCalls.VersionBytes", sizeof(OSVERSIONINFOW));
    number("SystemCalls.AnyTypeUnexpanded", RRF_RT_ANY | RRF_NOEXPAND);
    number("StorageCalls.ReadAccess", GENERIC_READ);
    number("StorageCalls.AllowFolder", FILE_FLAG_BACKUP_SEMANTICS);
    number("StorageCalls.ShareReadWrite", FILE_SHARE_READ | FILE_SHARE_WRITE);
    number("StorageCalls.OpenExisting", OPEN_EXISTING);
    number("StorageCalls.NoBuffering", FILE_FLAG_NO_BUFFERING);
    number("Disk.ClusterInfoBytes", sizeof(SDK_DISK_CLUSTER_INFO));
    number("DeviceTreeCalls.NoSuchValue", CR_NO_SUCH_VALUE);
    number("DeviceTreeCalls.BufferSmall", CR_BUFFER_SMALL);
    number("DeviceTreeCalls.PresentOnly", CM_GET_DEVICE_INTERFACE_LIST_PRESENT);
    number("FileInspector.DriveRamDisk", DRIVE_RAMDISK);
    number("FileInspector.FileTypeDisk", FILE_TYPE_DISK);
    number("FileInspector.FileStandardInfo", FileStandardInfo);
    number("FileInspector.StandardInfoBytes", sizeof(FILE_STANDARD_INFO));
    number("Win32Error.InvalidFunction", ERROR_INVALID_FUNCTION);
    number("Win32Error.FileNotFound", ERROR_FILE_NOT_FOUND);
    number("Win32Error.AccessDenied", ERROR_ACCESS_DENIED);
    number("Win32Error.NoMoreFiles", ERROR_NO_MORE_FILES);
    number("Win32Error.NotReady", ERROR_NOT_READY);
    number("Win32Error.BadLength", ERROR_BAD_LENGTH);
    number("Win32Error.NotSupported", ERROR_NOT_SUPPORTED);
    number("Win32Error.InsufficientBuffer", ERROR_INSUFFICIENT_BUFFER);
    number("Win32Error.MoreData", ERROR_MORE_DATA);
    number("Win32Error.NoMediaInDrive", ERROR_NO_MEDIA_IN_DRIVE);
    number("Win32Error.DiskFull", ERROR_DISK_FULL);
    number("Win32Error.AlreadyExists", ERROR_ALREADY_EXISTS);
    number("Win32Error.NoSystemResources", ERROR_NO_SYSTEM_RESOURCES);
    number("Win32Error.WmiInstanceNotFound", ERROR_WMI_INSTANCE_NOT_FOUND);
    number("EtwSession.ControlStop", EVENT_TRACE_CONTROL_STOP);
    number("EtwSession.StackTracingInfo", TraceStackTracingInfo);
    number("EtwSession.AdjustPrivileges", TOKEN_ADJUST_PRIVILEGES);
    key("InstanceId", &DEVPKEY_Device_InstanceId);
    key("Parent", &DEVPKEY_Device_Parent);
    key("DriverVersion", &DEVPKEY_Device_DriverVersion);
    key("Service", &DEVPKEY_Device_Service);
    key("BusNumber", &DEVPKEY_Device_BusNumber);
    key("Address", &DEVPKEY_Device_Address);
    key("ProximityDomain", &DEVPKEY_Device_Numa_Proximity_Domain);
    key("NumaNode", &DEVPKEY_Device_Numa_Node);
    key("Stack", &DEVPKEY_Device_Stack);
    key("BaseClass", &DEVPKEY_PciDevice_BaseClass);
    key("SubClass", &DEVPKEY_PciDevice_SubClass);
    key("CurrentLinkSpeed", &DEVPKEY_PciDevice_CurrentLinkSpeed);
    key("CurrentLinkWidth", &DEVPKEY_PciDevice_CurrentLinkWidth);
    key("MaxLinkSpeed", &DEVPKEY_PciDevice_MaxLinkSpeed);
    key("MaxLinkWidth", &DEVPKEY_PciDevice_MaxLinkWidth);
    key("InterruptMessageMaximum", &DEVPKEY_PciDevice_InterruptMessageMaximum);
    fclose(out);
    save("disk-interface", &GUID_DEVINTERFACE_DISK, sizeof(GUID));
}
