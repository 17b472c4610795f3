#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

#include <winioctl.h>

#include "os/process.h"
#include "os/sectors.h"
#include "os/windows/console.h"
#include "os/windows/descriptor.h"
#include "os/windows/error.h"
#include "os/windows/facts.h"
#include "os/windows/path.h"

enum {
    MAX_FILES = 2048,
    /* Pipes and network drives refuse very large transfers. */
    MAX_TRANSFER = 16 * 1024 * 1024,
    /* A pipe that does not wait takes nothing of a write that is larger than its buffer. */
    SMALL_TRANSFER = 512,
    RETRY_MS = 1,
    PAGE = 4096,
};

static struct {
    struct disk disk;
    bool is_read_by_name;
} files[MAX_FILES];

HANDLE handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file); /* NOLINT(performance-no-int-to-ptr) */
}

static struct disk *disk_of(int file)
{
    return file >= 0 && file < MAX_FILES && files[file].disk.size > 0 ? &files[file].disk : NULL;
}

int descriptor_for(HANDLE handle)
{
    if (!handle)
        return -1;
    const int file = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (file >= 0 && file < MAX_FILES)
        return file;
    (void)(file < 0 ? CloseHandle(handle) : _close(file));
    errno = EMFILE;
    return -1;
}

bool os_look_at_file(int file, struct os_facts *facts)
{
    return look_at_handle(handle_of(file), facts);
}

/*
 * Windows promises a right time only once the writer has closed the file. A file of one page, such
 * as a key, is read in one step, and the command's own output is never written while it is read.
 */
bool os_has_unseen_writer(int file, const struct os_facts *facts)
{
    struct os_facts output;

    if (facts->size <= PAGE)
        return false;
    HANDLE again =
        ReOpenFile(handle_of(file), FILE_READ_DATA, FILE_SHARE_READ | FILE_SHARE_DELETE, 0);
    if (again != INVALID_HANDLE_VALUE) {
        CloseHandle(again);
        return false;
    }
    return GetLastError() == ERROR_SHARING_VIOLATION &&
           !(os_look_at_file(OS_STANDARD_OUTPUT, &output) && os_is_same_file(facts, &output));
}

static int open_file(const char *path, DWORD access)
{
    wchar_t *native = native_path(path);
    const int file = native ? descriptor_for(open_native(native, access, 0)) : -1;

    free(native);
    return file;
}

int os_open_to_read(const char *path)
{
    const int file = open_file(path, GENERIC_READ);

    if (file >= 0)
        files[file].is_read_by_name = true;
    return file;
}

int os_open_found(const char *path)
{
    enum os_kind kind;
    HANDLE handle = open_name(path, GENERIC_READ, &kind);

    if (!handle || kind != OS_LINK)
        return descriptor_for(handle);
    CloseHandle(handle);
    failed_with(ERROR_IS_LINK);
    return -1;
}

/* CON opens one way only, and then hides its mode. */
int os_open_to_write(const char *path)
{
    struct os_facts facts, console;

    if (!os_look_at_path(path, &facts))
        return -1;
    if (facts.kind == OS_FOLDER) {
        errno = EISDIR;
        return -1;
    }
    if (os_look_at_path("CON", &console) && os_is_same_file(&facts, &console))
        return open_file("CONOUT$", GENERIC_READ | GENERIC_WRITE);
    return open_file(path, GENERIC_WRITE);
}

bool os_close(int file)
{
    if (file >= 0 && file < MAX_FILES) {
        files[file].disk.size = 0;
        files[file].is_read_by_name = false;
    }
    return _close(file) == 0;
}

void stop_reading(const struct os_facts *facts)
{
    const int nothing = open_file("NUL", GENERIC_WRITE);
    struct os_facts open;

    if (nothing < 0)
        return;
    for (int file = 0; file < MAX_FILES; file++)
        if (files[file].is_read_by_name && os_look_at_file(file, &open) &&
            os_is_same_file(&open, facts))
            (void)_dup2(nothing, file);
    (void)os_close(nothing);
}

static bool read_sectors(int file, void *sectors, size_t size, uint64_t start)
{
    OVERLAPPED place = {.Offset = (DWORD)start, .OffsetHigh = (DWORD)(start >> 32)};
    DWORD count;

    return succeeded(ReadFile(handle_of(file), sectors, size, &count, &place)) &&
           (count == size || failed_with(ERROR_SECTOR_NOT_FOUND));
}

/* A pipe needs nothing, since its size is set by whoever makes it. */
bool os_prepare_to_read(int file, const struct os_facts *facts)
{
    HANDLE handle = handle_of(file);
    GET_LENGTH_INFORMATION info;
    DWORD size;

    if (facts->kind != OS_DISK || disk_of(file) ||
        !DeviceIoControl(handle, IOCTL_DISK_GET_LENGTH_INFO, NULL, 0, &info, sizeof info, &size,
                         NULL))
        return true;
    /* A volume's last sectors lie outside its file system, which would hide them. */
    DeviceIoControl(handle, FSCTL_ALLOW_EXTENDED_DASD_IO, NULL, 0, NULL, 0, &size, NULL);
    files[file].disk =
        (struct disk){.file = file, .size = info.Length.QuadPart, .read = read_sectors};
    return true;
}

/* Windows would let the partition table or boot sector be written, and refuse only what follows. */
bool os_prepare_to_write(int file, const struct os_facts *facts)
{
    (void)file;
    return facts->kind != OS_DISK || failed_with(ERROR_IS_DISK);
}

/* On a pipe, success with no bytes is not the end: the writer has written none. */
static ptrdiff_t read_some(HANDLE handle, void *buffer, DWORD size)
{
    for (DWORD count = 0;; os_pause(RETRY_MS)) {
        const DWORD error =
            ReadFile(handle, buffer, size, &count, NULL) ? NO_ERROR : GetLastError();
        if (error == ERROR_BROKEN_PIPE || error == ERROR_HANDLE_EOF)
            return 0;
        if (error != NO_ERROR && error != ERROR_MORE_DATA && error != ERROR_NO_DATA) {
            failed_with(error);
            return -1;
        }
        if (count > 0 || GetFileType(handle) != FILE_TYPE_PIPE ||
            !GetNamedPipeInfo(handle, NULL, NULL, NULL, NULL))
            return count;
    }
}

ptrdiff_t os_read(int file, void *buffer, size_t size)
{
    HANDLE handle = handle_of(file);

    if (size == 0)
        return 0;
    return disk_of(file)        ? sectors_read(disk_of(file), buffer, size)
           : is_console(handle) ? console_read(handle, buffer, size)
                                : read_some(handle, buffer, min(size, MAX_TRANSFER));
}

static ptrdiff_t write_some(HANDLE handle, const void *data, DWORD length)
{
    for (DWORD count;; os_pause(RETRY_MS)) {
        if (!succeeded(WriteFile(handle, data, length, &count, NULL)))
            return -1;
        if (count > 0)
            return count;
        length = min(length, SMALL_TRANSFER);
    }
}

bool os_write(int file, const void *data, size_t length)
{
    HANDLE handle = handle_of(file);

    for (const char *rest = data; length > 0;) {
        const ptrdiff_t count = is_console(handle)
                                    ? console_write(handle, rest, length)
                                    : write_some(handle, rest, min(length, MAX_TRANSFER));
        if (count < 0)
            return false;
        rest += count;
        length -= count;
    }
    return true;
}

bool os_position(int file, uint64_t *position)
{
    LARGE_INTEGER here = {0};

    if (disk_of(file))
        here.QuadPart = (LONGLONG)disk_of(file)->position;
    else if (!succeeded(SetFilePointerEx(handle_of(file), here, &here, FILE_CURRENT)))
        return false;
    *position = here.QuadPart;
    return true;
}

bool os_seek(int file, uint64_t position)
{
    if (!disk_of(file))
        return succeeded(SetFilePointerEx(
            handle_of(file), (LARGE_INTEGER){.QuadPart = (LONGLONG)position}, NULL, FILE_BEGIN));
    disk_of(file)->position = position;
    return true;
}

uint64_t os_disk_size(int file)
{
    return disk_of(file) ? disk_of(file)->size : 0;
}

/* Windows writes behind by itself. */
void os_start_sync(int file, uint64_t position, uint64_t length)
{
    (void)file, (void)position, (void)length;
}

bool os_sync(int file)
{
    HANDLE handle = handle_of(file);

    return GetFileType(handle) != FILE_TYPE_DISK ||
           succeeded(FlushFileBuffers(handle) || GetLastError() == ERROR_INVALID_FUNCTION);
}
