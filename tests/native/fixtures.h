/* Synthetic answers of Windows, laid out by the C compiler from the mingw-w64 headers. */
#pragma once
#define _WIN32_WINNT 0x0A00
#define NTDDI_VERSION 0x0A00000A
#include <windows.h>
#include <winioctl.h>
#include <winternl.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* Zeroed room for one answer, valid until the next call. */
void *fresh(void);

/* Writes NAME.bin in the current folder. */
void save(const char *name, const void *data, size_t length);

/* Saves the query for NVMe data as NAME. Returns a reply to fill in at nvme_data(reply), and its length. */
STORAGE_PROTOCOL_DATA_DESCRIPTOR *ask_nvme(const char *name, STORAGE_PROPERTY_ID property, DWORD type, DWORD value, DWORD bytes, size_t *length);
#define nvme_data(reply) ((void *)((BYTE *)&(reply)->ProtocolSpecificData + (reply)->ProtocolSpecificData.ProtocolDataOffset))

void save_processors(void);
void save_storage(void);
void save_health(void);
void save_trim(void);
void save_system(void);
void save_tracing(void);
void save_constants(void);
