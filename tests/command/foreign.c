/*
 * Gives a copy of the command what the manuals and source of macOS and FreeBSD promise, where that
 * differs from Linux. Two ordinary files stand in for disks: `raw-disk` for FreeBSD's, or a raw one
 * of macOS's, and `block-disk` for the other kind on macOS.
 *
 * A name in parentheses is the C library's own function, past the macros of foreign.h.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum {
    SECTOR = 512,
    DEVFS = 0x7777,
};

static int descriptor_named(const char *path)
{
    const char *folder = strstr(path, "dev/fd/");

    if (strcmp(path, "/dev/stdin") == 0)
        return STDIN_FILENO;
    return folder ? (int)strtol(folder + strlen("dev/fd/"), NULL, 10) : -1;
}

static bool is_image(const struct stat *status, const char *name)
{
    struct stat image;
    return (stat)(name, &image) == 0 && image.st_dev == status->st_dev &&
           image.st_ino == status->st_ino;
}

static bool is_open_image(int file, const char *name)
{
    struct stat status;
    return (fstat)(file, &status) == 0 && is_image(&status, name);
}

static int disguise(int result, struct stat *status)
{
    const bool is_raw = result == 0 && is_image(status, "raw-disk");

    if (is_raw || (result == 0 && is_image(status, "block-disk"))) {
        status->st_mode = (is_raw ? S_IFCHR : S_IFBLK) | 0600;
        status->st_rdev = DEVFS + is_raw;
        status->st_size = 0;
    }
    return result;
}

/* By fd(4), opening /dev/fd/N is a dup. */
int foreign_open(const char *path, int flags)
{
    const int descriptor = descriptor_named(path);
    return descriptor < 0 ? (open)(path, flags) : fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

/* On macOS, /dev/fd/N has the number of devfs, and not that of the file's own volume. */
int foreign_stat(const char *path, struct stat *status)
{
    const int result = disguise((stat)(path, status), status);

    if (result == 0 && descriptor_named(path) >= 0)
        status->st_dev = DEVFS;
    return result;
}

int foreign_lstat(const char *path, struct stat *status)
{
    return strstr(path, "dev/fd/") ? foreign_stat(path, status)
                                   : disguise((lstat)(path, status), status);
}

int foreign_fstat(int file, struct stat *status)
{
    return disguise((fstat)(file, status), status);
}

/* FreeBSD's pipes go both ways. */
int foreign_pipe(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
}

/* On macOS, a disk's end is at 0. */
off_t foreign_lseek(int file, off_t offset, int whence)
{
    return (lseek)(file, offset,
                   whence == SEEK_END && is_open_image(file, "block-disk") ? SEEK_SET : whence);
}

static bool is_refused(int file, size_t size, off_t position)
{
    if (!is_open_image(file, "raw-disk") || (size % SECTOR == 0 && position % SECTOR == 0))
        return false;
    errno = EINVAL;
    return true;
}

ssize_t foreign_read(int file, void *buffer, size_t size)
{
    return is_refused(file, size, (lseek)(file, 0, SEEK_CUR)) ? -1 : (read)(file, buffer, size);
}

ssize_t foreign_write(int file, const void *data, size_t length)
{
    return is_refused(file, length, (lseek)(file, 0, SEEK_CUR)) ? -1 : (write)(file, data, length);
}

ssize_t foreign_pread(int file, void *buffer, size_t size, off_t position)
{
    return is_refused(file, size, position) ? -1 : (pread)(file, buffer, size, position);
}

ssize_t foreign_pwrite(int file, const void *data, size_t length, off_t position)
{
    return is_refused(file, length, position) ? -1 : (pwrite)(file, data, length, position);
}
