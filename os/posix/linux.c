#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "os/file.h"
#include "os/posix/native.h"
#include "os/process.h"

/* musl has no wrappers or headers for renameat2 and statx, so these are the kernel's numbers. */
enum {
    WITHOUT_REPLACING = 1,
    IS_IMMUTABLE = 0x10,
    IS_APPEND_ONLY = 0x20,
    IS_MOUNT_POINT = 0x2000,
    MAX_ATTRIBUTE_BYTES = 65536,
    /* The most that Linux grants by default. */
    PIPE_BYTES = 1024 * 1024,
};

void native_widen_pipe(int file)
{
    (void)fcntl(file, F_SETPIPE_SZ, PIPE_BYTES);
}

void os_start_sync(int file, uint64_t position, uint64_t length)
{
    (void)sync_file_range(file, (off_t)position, (off_t)length, SYNC_FILE_RANGE_WRITE);
}

bool os_sync(int file)
{
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
}

bool native_sync_file_system(int file)
{
    return syncfs(file) == 0;
}

/* sched_getaffinity fails only if there are more cores than the set can hold. */
size_t os_usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

int native_create_private(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

/* Without privileges, only the link in /proc can stand for a file that has no name. */
bool native_give_name(int file, const char *path)
{
    char link[32];

    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

int native_create_nameless(const char *folder)
{
    const int file = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0600);

    /* Asking for a name that is taken shows, before any work, whether /proc and the call serve. */
    if (file < 0 || (!native_give_name(file, folder) && errno == EEXIST))
        return file;
    (void)close(file);
    return -1;
}

uint64_t native_disk_size(int file)
{
    (void)file;
    return 0;
}

bool native_rename_to_new(const char *from, const char *to)
{
    return syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, WITHOUT_REPLACING) == 0;
}

static uint64_t flags_of(const char *path)
{
    uint64_t status[32] = {0}; /* a struct statx, whose second word has the flags */
    return syscall(SYS_statx, AT_FDCWD, path, 0, 0, status) == 0 ? status[1] : 0;
}

bool native_is_pinned(const char *path, const char *folder)
{
    const uint64_t flags = flags_of(path) | (flags_of(folder) & IS_APPEND_ONLY);

    errno = flags & IS_MOUNT_POINT ? EBUSY : EPERM;
    return flags & (IS_MOUNT_POINT | IS_IMMUTABLE | IS_APPEND_ONLY);
}

/* A security policy may forbid setting even the label that a file has already. */
static bool set_attribute(int file, const char *name, const char *value, size_t size)
{
    static char current[MAX_ATTRIBUTE_BYTES];

    return (fgetxattr(file, name, current, sizeof current) == (ssize_t)size &&
            memcmp(current, value, size) == 0) ||
           fsetxattr(file, name, value, size, 0) == 0;
}

static bool is_access_list(const char *name)
{
    return strncmp(name, "system.", strlen("system.")) == 0;
}

static bool copy_attribute(const char *from, int to, const char *name)
{
    static char value[MAX_ATTRIBUTE_BYTES];

    /* These two attributes vouch for the old contents. */
    if (strcmp(name, "security.ima") == 0 || strcmp(name, "security.evm") == 0)
        return true;
    const ssize_t size = getxattr(from, name, value, sizeof value);
    return size >= 0 && set_attribute(to, name, value, (size_t)size);
}

/* The access list comes last, since a read-only one forbids setting the other attributes. */
bool native_copy_attributes(const char *from, int to)
{
    static char names[MAX_ATTRIBUTE_BYTES];
    const ssize_t length = listxattr(from, names, sizeof names);

    if (length < 0)
        return errno == ENOTSUP;
    (void)fremovexattr(to, "system.posix_acl_access"); /* inherited from the folder */
    for (int is_last_pass = 0; is_last_pass <= 1; is_last_pass++)
        for (const char *name = names; name < names + length; name += strlen(name) + 1)
            if (is_access_list(name) == is_last_pass && !copy_attribute(from, to, name))
                return false;
    return true;
}

/* glibc reserves 64 MiB for each thread's heap. musl has one heap anyway. */
void native_share_one_heap(void)
{
#ifdef M_ARENA_MAX
    (void)mallopt(M_ARENA_MAX, 1);
#endif
}

void native_forbid_dump(void)
{
    (void)prctl(PR_SET_DUMPABLE, 0);
}

void native_end_with_parent(void)
{
    (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* A waiting reader holds a lock in the kernel, so even a read of no bytes would block. */
enum readers native_terminal_readers(void)
{
    const int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    char none;

    if (terminal < 0)
        return READERS_UNKNOWN;
    const bool would_block = read(terminal, &none, 0) < 0 && errno == EAGAIN;
    (void)close(terminal);
    return would_block ? SOME_READER : NO_READER;
}
