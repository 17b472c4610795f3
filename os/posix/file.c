#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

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
 * A regular file is opened anew where that is permitted, so that its descriptor stays in place and
 * can serve again. One that stands at its end, as after writing a key to it, is read whole.
 */
static int read_descriptor(const char *path, int descriptor)
{
    struct os_facts facts;

    if (!is_inherited(descriptor) || !os_look_at_file(descriptor, &facts))
        return -1;
    const int file = facts.kind == OS_REGULAR ? open_path(path, O_RDONLY) : -1;
    if (file < 0)
        return copy_descriptor(descriptor);
    const off_t position = lseek(descriptor, 0, SEEK_CUR);
    if (position > 0)
        (void)os_seek(file, (uint64_t)position < facts.size ? (uint64_t)position : 0);
    return file;
}

/* A descriptor's name is under /dev or is a link, so most files open at the first try. */
int os_open_to_read(const char *path)
{
    const bool is_in_dev = strncmp(path, "/dev/", strlen("/dev/")) == 0;
    const int file = is_in_dev ? -1 : open_path(path, O_RDONLY | O_NOFOLLOW);

    if (file >= 0)
        return file;
    const int descriptor = os_descriptor_named(path);
    return descriptor < 0 ? open_path(path, O_RDONLY) : read_descriptor(path, descriptor);
}

int os_open_found(const char *path)
{
    return open_path(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
}

int os_open_to_write(const char *path)
{
    const int descriptor = os_descriptor_named(path);

    if (descriptor < 0)
        return open_path(path, O_WRONLY);
    if (!is_inherited(descriptor) || (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY)
        return -1;
    return copy_descriptor(descriptor);
}

bool os_close(int file)
{
    return close(file) == 0;
}

/* Node and others hand on their pipes in non-blocking mode. */
static bool can_try_again(int file, short event)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    (void)poll(&(struct pollfd){.fd = file, .events = event}, 1, -1);
    return true;
}

ptrdiff_t os_read(int file, void *buffer, size_t size)
{
    ssize_t count;
    while ((count = read(file, buffer, size)) < 0 && can_try_again(file, POLLIN))
        continue;
    return count;
}

bool os_write(int file, const void *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t count = write(file, (const char *)data + done, length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (!can_try_again(file, POLLOUT))
            return false;
    }
    return true;
}

bool os_position(int file, uint64_t *position)
{
    const off_t here = lseek(file, 0, SEEK_CUR);

    *position = (uint64_t)here;
    return here >= 0;
}

uint64_t os_disk_size(int file)
{
    const off_t here = lseek(file, 0, SEEK_CUR), end = lseek(file, 0, SEEK_END);
    return end > 0 && os_seek(file, (uint64_t)here) ? (uint64_t)end : 0;
}

bool os_seek(int file, uint64_t position)
{
    return lseek(file, (off_t)position, SEEK_SET) >= 0;
}

const char *os_error_text(int error)
{
    return strerror(error);
}

bool os_lacks_room(int error)
{
    return error == ENOSPC || error == EDQUOT;
}
