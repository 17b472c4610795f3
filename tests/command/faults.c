/*
 * Linked into a copy of the command with the linker's --wrap, so that the system fails in the way
 * that $FAULT names.
 */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Past the secret, and into the second piece. */
    READ_FAULT_OFFSET = 300000,
};

__typeof__(read) __real_read, __wrap_read;
__typeof__(write) __real_write, __wrap_write;
__typeof__(fsync) __real_fsync, __wrap_fsync;
__typeof__(close) __real_close, __wrap_close;
__typeof__(renameat2) __real_renameat2, __wrap_renameat2;
__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;

static bool is_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static int failure(int error)
{
    errno = error;
    return -1;
}

/* Of every three calls, one is interrupted, one would block, and one does only a part. */
static int busy_error(atomic_uint *calls, size_t *size)
{
    static const int errors[] = {EINTR, EAGAIN, 0};
    if (!is_fault("busy"))
        return 0;
    *size -= *size / 4;
    return errors[atomic_fetch_add(calls, 1) % 3];
}

ssize_t __wrap_read(int file, void *buffer, size_t size)
{
    static atomic_uint calls;
    const int error = busy_error(&calls, &size);
    const bool is_due = lseek(file, 0, SEEK_CUR) > READ_FAULT_OFFSET;

    if (is_due && is_fault("shrink") && truncate("shrinking", 1000) != 0)
        abort();
    if (is_due && is_fault("bad-read"))
        return failure(EIO);
    return error ? failure(error) : __real_read(file, buffer, size);
}

ssize_t __wrap_write(int file, const void *buffer, size_t size)
{
    static atomic_uint calls;
    const int error = busy_error(&calls, &size);

    if (is_fault("full-disk"))
        return lseek(file, 0, SEEK_CUR) > 0 ? failure(ENOSPC) : __real_write(file, buffer, 1);
    return error ? failure(error) : __real_write(file, buffer, size);
}

int __wrap_fsync(int file)
{
    return is_fault("sync") ? failure(EIO) : __real_fsync(file);
}

int __wrap_close(int file)
{
    return is_fault("close") ? failure(EDQUOT) : __real_close(file);
}

int __wrap_renameat2(int from_folder, const char *from, int to_folder, const char *to,
                     unsigned flags)
{
    return is_fault("nfs") ? failure(EINVAL)
                           : __real_renameat2(from_folder, from, to_folder, to, flags);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument)
{
    static atomic_uint calls;

    if (is_fault("no-threads") || (is_fault("some-threads") && atomic_fetch_add(&calls, 1) % 2))
        return EAGAIN;
    return __real_pthread_create(thread, attributes, start, argument);
}
