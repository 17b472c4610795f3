/* For macOS, the BSDs and any other POSIX system. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/statvfs.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/acl.h>
/* These are from <sys/disk.h>, which only Apple's own SDK has. */
#define DKIOCGETBLOCKSIZE _IOR('d', 24, uint32_t)
#define DKIOCGETBLOCKCOUNT _IOR('d', 25, uint64_t)
#elif defined(__FreeBSD__)
#include <sys/disk.h>
#endif

#include "os/file.h"
#include "os/posix/native.h"
#include "os/posix/path.h"
#include "os/process.h"

void native_widen_pipe(int file)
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
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
}

/* sync() need not wait for the disk, as os_sync() does. */
bool native_sync_file_system(int file)
{
    sync();
    return os_sync(file);
}

size_t os_usable_cores(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}

#ifdef __APPLE__
static bool folder_has_access_list(const char *path)
{
    char *folder = path_beside(path, ".");
    acl_t list = folder ? acl_get_file(folder, ACL_TYPE_EXTENDED) : NULL;

    free(folder);
    if (list)
        (void)acl_free(list);
    return list || errno == ENOMEM;
}

static int create_without_inheriting(const char *path, int flags, mode_t mode)
{
    filesec_t security = filesec_init();
    acl_t empty = acl_init(1);
    acl_flagset_t marks;
    int file = -1;

    if (security && empty && acl_get_flagset_np(empty, &marks) == 0 &&
        acl_add_flag_np(marks, ACL_FLAG_NO_INHERIT) == 0 &&
        filesec_set_property(security, FILESEC_ACL, &empty) == 0 &&
        filesec_set_property(security, FILESEC_MODE, &mode) == 0)
        file = openx_np(path, flags, security);
    if (empty)
        (void)acl_free(empty);
    if (security)
        filesec_free(security);
    return file;
}
#endif

int native_create_private(const char *path)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;

#ifdef __APPLE__
    /* On macOS, the entries that a folder's access list passes on overrule the mode. */
    if (folder_has_access_list(path))
        return create_without_inheriting(path, flags, 0600);
#endif
    return open(path, flags, 0600);
}

int native_create_nameless(const char *folder)
{
    (void)folder;
    errno = ENOTSUP;
    return -1;
}

bool native_give_name(int file, const char *path)
{
    (void)file, (void)path;
    errno = ENOTSUP;
    return false;
}

uint64_t native_disk_size(int file)
{
#ifdef __APPLE__
    uint64_t blocks;
    uint32_t block_size;

    if (ioctl(file, DKIOCGETBLOCKCOUNT, &blocks) == 0 &&
        ioctl(file, DKIOCGETBLOCKSIZE, &block_size) == 0)
        return blocks * block_size;
#elif defined(__FreeBSD__)
    off_t size;

    if (ioctl(file, DIOCGMEDIASIZE, &size) == 0)
        return (uint64_t)size;
#endif
    (void)file;
    return 0;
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
