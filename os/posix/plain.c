/* For macOS, the BSDs and any other POSIX system. */
#include <errno.h>
#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "os/file.h"
#include "os/posix/native.h"
#include "os/process.h"

void os_widen_pipe(int file)
{
    (void)file;
}

void os_start_sync(int file, uint64_t position, uint64_t length)
{
    (void)file, (void)position, (void)length;
}

bool os_sync(int file)
{
#ifdef F_FULLFSYNC
    /* macOS's fsync leaves the data in the drive's cache. */
    if (fcntl(file, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP;
}

size_t os_usable_cores(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}

bool native_rename_to_new(const char *from, const char *to)
{
    (void)from, (void)to;
    errno = ENOTSUP;
    return false;
}

bool native_is_pinned(const char *path, const char *folder)
{
    struct statvfs inner, outer;

    if (statvfs(path, &inner) != 0 || statvfs(folder, &outer) != 0)
        return false;
    errno = EBUSY;
    return inner.f_fsid != outer.f_fsid;
}

bool native_copy_attributes(const char *from, int to)
{
    (void)from, (void)to;
    return true;
}

void native_share_one_heap(void)
{
}

void native_forbid_dump(void)
{
}

void native_end_with_parent(void)
{
}

enum readers native_terminal_readers(void)
{
    return READERS_UNKNOWN;
}
