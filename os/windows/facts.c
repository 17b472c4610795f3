/* What kind of thing a file is, and which one. */
#include "os/windows/facts.h"

#include <stdlib.h>
#include <string.h>
#include <wctype.h>
#include <winioctl.h>

#include "os/windows/error.h"
#include "os/windows/path.h"

/* The first word of an identity that Windows does not supply. */
enum {
    BY_NAME = 1,
    BY_HANDLE,
};

enum {
    /* The second mark is FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS, which MinGW 10 lacks. */
    IS_IN_CLOUD = FILE_ATTRIBUTE_OFFLINE | 0x400000,
};

/* Other reparse points, such as OneDrive's and those of compressed files, hold ordinary data. */
static bool is_special(DWORD tag)
{
    const DWORD store_alias = 0x8000001b, unix_socket = 0x80000023, linux_disk = 0x80000026;
    return tag == store_alias || (tag >= unix_socket && tag <= linux_disk);
}

enum os_kind kind_of_entry(DWORD attributes, DWORD reparse_tag)
{
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        if (reparse_tag == 0 || IsReparseTagNameSurrogate(reparse_tag))
            return OS_LINK;
        if (is_special(reparse_tag))
            return OS_DEVICE;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_REGULAR;
}

HANDLE open_name(const char *path, DWORD access, enum os_kind *kind)
{
    HANDLE handle = open_path(path, access, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO info;

    if (!handle || !GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &info, sizeof info))
        info = (FILE_ATTRIBUTE_TAG_INFO){0};
    *kind = kind_of_entry(info.FileAttributes, info.ReparseTag);
    if (*kind == OS_LINK || *kind == OS_DEVICE ||
        !(info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return handle;
    /* The data of any other reparse point comes from the driver that the flag has bypassed. */
    CloseHandle(handle);
    return open_path(path, access, 0);
}

static void identify_by_name(struct os_facts *facts, const wchar_t *name)
{
    facts->identity[0] = BY_NAME;
    for (facts->identity[1] = 0; *name; name++)
        facts->identity[1] = (facts->identity[1] ^ towupper(*name)) * 0x100000001b3;
}

static uint64_t from_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

/* ReFS numbers its files with 128 bits, and some network drives do not number them at all. */
static void identify_file(struct os_facts *facts, HANDLE handle,
                          const BY_HANDLE_FILE_INFORMATION *info)
{
    uint64_t number[2] = {from_halves(info->nFileIndexHigh, info->nFileIndexLow), 0};
    FILE_ID_INFO id;

    if (GetFileInformationByHandleEx(handle, FileIdInfo, &id, sizeof id))
        memcpy(number, &id.FileId, sizeof number);
    facts->identity[0] = from_halves(info->dwVolumeSerialNumber, 0) ^ number[1];
    facts->identity[1] = number[0];

    const bool is_numbered = number[1] != 0 || (number[0] != 0 && number[0] != UINT64_MAX);
    wchar_t *path = is_numbered ? NULL : final_path(handle);
    if (path)
        identify_by_name(facts, path);
    free(path);
}

static bool describe_file(HANDLE handle, struct os_facts *facts)
{
    BY_HANDLE_FILE_INFORMATION info = {0};
    FILE_BASIC_INFO times = {0};

    if (!succeeded(GetFileInformationByHandle(handle, &info) &&
                   GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)))
        return false;
    *facts = (struct os_facts){
        .kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_REGULAR,
        .size = from_halves(info.nFileSizeHigh, info.nFileSizeLow),
        .hard_links = info.nNumberOfLinks,
        .written = times.LastWriteTime.QuadPart,
        .touched = info.dwFileAttributes & IS_IN_CLOUD ? 0 : times.ChangeTime.QuadPart,
    };
    identify_file(facts, handle, &info);
    return true;
}

/* A volume that spans disks, or that a program such as VeraCrypt mounts, has no number. */
static bool describe_disk(HANDLE handle, struct os_facts *facts)
{
    STORAGE_DEVICE_NUMBER number;
    DISK_GEOMETRY geometry;
    DWORD size;
    const bool is_disk = DeviceIoControl(handle, IOCTL_DISK_GET_DRIVE_GEOMETRY, NULL, 0, &geometry,
                                         sizeof geometry, &size, NULL);
    const bool has_number = DeviceIoControl(handle, IOCTL_STORAGE_GET_DEVICE_NUMBER, NULL, 0,
                                            &number, sizeof number, &size, NULL);

    /* Under Wine, a file that Unix has opened for a standard stream has a number alone. */
    *facts = (struct os_facts){
        .kind = is_disk ? OS_DISK : OS_DEVICE,
        .identity = {BY_HANDLE, (uintptr_t)handle},
    };
    if (is_disk && has_number) {
        facts->identity[0] = from_halves(number.DeviceType, 0);
        facts->identity[1] = from_halves(number.DeviceNumber, number.PartitionNumber);
    }
    return is_disk || has_number;
}

bool look_at_handle(HANDLE handle, struct os_facts *facts)
{
    const DWORD type = GetFileType(handle);

    if (type == FILE_TYPE_DISK)
        return describe_file(handle, facts) || describe_disk(handle, facts);
    *facts = (struct os_facts){
        .kind = type == FILE_TYPE_PIPE ? OS_PIPE : OS_DEVICE,
        .identity = {BY_HANDLE, (uintptr_t)handle},
    };
    return type != FILE_TYPE_UNKNOWN || GetLastError() == NO_ERROR || failed_with(GetLastError());
}

static bool names_console(const wchar_t *path)
{
    const wchar_t *name = wcsrchr(path, L'\\') + 1;
    return names_device(path) &&
           (!_wcsicmp(name, L"CON") || !_wcsicmp(name, L"CONIN$") || !_wcsicmp(name, L"CONOUT$"));
}

/* Opening a pipe would use up its connection, and the console opens only to read or to write. */
static bool look_at_native(const wchar_t *path, struct os_facts *facts)
{
    if (names_pipe(path) || names_console(path)) {
        *facts = (struct os_facts){.kind = names_pipe(path) ? OS_PIPE : OS_DEVICE};
        identify_by_name(facts, path);
        return true;
    }
    HANDLE handle = open_native(path, 0, 0);
    if (!handle)
        return false;
    const bool is_known = look_at_handle(handle, facts);
    CloseHandle(handle);
    if (is_known && facts->identity[0] == BY_HANDLE)
        identify_by_name(facts, path);
    return is_known;
}

bool os_look_at_path(const char *path, struct os_facts *facts)
{
    wchar_t *native = native_path(path);
    const bool is_known = native && look_at_native(native, facts);

    free(native);
    return is_known;
}

static bool is_in_folder(const char *path)
{
    wchar_t *native = native_path(path);
    const bool result = native && !names_pipe(native) && !names_device(native);

    free(native);
    return result;
}

bool os_look_at_name(const char *path, struct os_facts *facts)
{
    enum os_kind kind;

    if (!is_in_folder(path))
        return os_look_at_path(path, facts);
    HANDLE handle = open_name(path, 0, &kind);
    if (!handle)
        return false;
    const bool is_known = look_at_handle(handle, facts);
    CloseHandle(handle);
    if (kind == OS_LINK || kind == OS_DEVICE)
        facts->kind = kind;
    return is_known;
}
