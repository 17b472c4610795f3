/* Opens files. */
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "os/posix/path.h"
#include "os/posix/stream.h"

/* A descriptor that closes on exec was opened by this process, so the user cannot mean it. */
static bool is_inherited(int descriptor)
{
    const int flags = fcntl(descriptor, F_GETFD);

    errno = EBADF;
    return flags >= 0 && !(flags & FD_CLOEXEC);
}

static int open_path(const char *path, int flags)
{
    int file;
    while ((file = open(path, flags | O_NOCTTY | O_CLOEXEC)) < 0 && errno == EINTR)
        continue;
    return file;
}

static int copy_descriptor(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

/*
 * A regular file is opened anew where that is permitted, since its descriptor may be for writing
 * alone. One that stands at its end, as after writing a key to it, is read whole.
 */
static int read_descriptor(const char *path, int descriptor)
{
    struct os_facts facts;

    if (!is_inherited(descriptor) || !os_look_at_file(descriptor, &facts))
        return -1;
    const off_t position = facts.kind == OS_REGULAR ? lseek(descriptor, 0, SEEK_CUR) : -1;
    int file = position >= 0 ? open_path(path, O_RDONLY) : -1;
    if (file < 0)
        file = copy_descriptor(descriptor);
    /* On macOS even the file that is opened anew shares the descriptor's position. */
    if (file < 0 || position < 0 ||
        stream_keep_position(file, (uint64_t)position < facts.size ? (uint64_t)position : 0))
        return file;
    (void)close(file);
    return -1;
}

/* Most files open at the first try. */
int os_open_to_read(const char *path)
{
    const int file = path_resembles_descriptor(path) ? -1 : open_path(path, O_RDONLY | O_NOFOLLOW);

    if (file >= 0)
        return file;
    const int descriptor = os_descriptor_named(path);
    return descriptor < 0 ? open_path(path, O_RDONLY) : read_descriptor(path, descriptor);
}

int os_open_found(const char *path)
{
    return open_path(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
}

/* Writing a part of a raw disk's sector means reading it. */
static int open_device_to_write(const char *path)
{
    const int file = open_path(path, O_WRONLY);

    if (file < 0 || !stream_is_raw_disk(file))
        return file;
    (void)close(file);
    const int both_ways = open_path(path, O_RDWR);
    return both_ways >= 0 ? both_ways : open_path(path, O_WRONLY);
}

int os_open_to_write(const char *path)
{
    const int descriptor = os_descriptor_named(path);

    if (descriptor < 0)
        return open_device_to_write(path);
    if (!is_inherited(descriptor) || (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY)
        return -1;
    return copy_descriptor(descriptor);
}

const char *os_error_text(int error)
{
    return strerror(error);
}

bool os_lacks_room(int error)
{
    return error == ENOSPC || error == EDQUOT;
}
