/*
 * Linked into a copy of the command with the linker's --wrap, so that the system fails in the way
 * that $FAULT names. With KILL_AT=N, the process is killed before its Nth change to a file. The
 * file $CALL_LOG gets a line for each call that locks, names or syncs. Another program runs once:
 * the script $MEANWHILE in the middle of the reading, or $BEFORE_RENAME just before that call.
 * The process aborts if it frees memory that holds the text of $SECRET.
 */
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    /* Past the secret, and into the second piece. */
    READ_FAULT_OFFSET = 300000,
    BAD_SECTOR_BYTES = 512,
};

__typeof__(read) __real_read, __wrap_read;
__typeof__(write) __real_write, __wrap_write;
__typeof__(fsync) __real_fsync, __wrap_fsync;
__typeof__(close) __real_close, __wrap_close;
__typeof__(link) __real_link, __wrap_link;
__typeof__(linkat) __real_linkat, __wrap_linkat;
__typeof__(syncfs) __real_syncfs, __wrap_syncfs;
__typeof__(sync) __wrap_sync;
__typeof__(fcntl) __real_fcntl, __wrap_fcntl, __wrap_fcntl64;
void __real_os_pause(unsigned milliseconds), __wrap_os_pause(unsigned milliseconds);
__typeof__(rename) __real_rename, __wrap_rename;
__typeof__(syscall) __real_syscall, __wrap_syscall;
__typeof__(free) __real_free, __wrap_free;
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

static void count_change(void)
{
    static atomic_long changes;
    const char *limit = getenv("KILL_AT");

    if (limit && atomic_fetch_add(&changes, 1) + 1 >= strtol(limit, NULL, 10))
        (void)raise(SIGKILL);
}

static void log_call(const char *call)
{
    const char *path = getenv("CALL_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;

    if (log && (fprintf(log, "%s\n", call) < 0 || fclose(log) != 0))
        abort();
}

static void meddle(const char *variable)
{
    static atomic_flag has_acted = ATOMIC_FLAG_INIT;
    const char *script = getenv(variable);

    // NOLINTNEXTLINE(cert-env33-c): the test's own script
    if (script && !atomic_flag_test_and_set(&has_acted) && system(script) != 0)
        abort();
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

static bool touches_bad_sector(int file, off_t position, size_t size)
{
    struct stat status;

    return fstat(file, &status) == 0 && status.st_size > READ_FAULT_OFFSET &&
           position + (off_t)size > READ_FAULT_OFFSET &&
           position < READ_FAULT_OFFSET + BAD_SECTOR_BYTES;
}

ssize_t __wrap_read(int file, void *buffer, size_t size)
{
    static atomic_uint calls;
    const int error = busy_error(&calls, &size);
    const off_t position = lseek(file, 0, SEEK_CUR);
    const bool is_due = position > READ_FAULT_OFFSET;

    if (is_due)
        meddle("MEANWHILE");
    /* A pipe has no position, so this one fails where it would end. */
    if (position < 0 && is_fault("bad-pipe")) {
        const ssize_t count = __real_read(file, buffer, size);
        return count == 0 ? failure(EIO) : count;
    }
    if (is_due && is_fault("bad-read"))
        return failure(EIO);
    if (is_fault("bad-sector") && touches_bad_sector(file, position, size))
        return failure(EIO);
    return error ? failure(error) : __real_read(file, buffer, size);
}

ssize_t __wrap_write(int file, const void *buffer, size_t size)
{
    static atomic_uint calls;
    const int error = busy_error(&calls, &size);

    count_change();
    if (file == STDERR_FILENO)
        return __real_write(file, buffer, size);
    if (is_fault("full-disk"))
        return lseek(file, 0, SEEK_CUR) > 0 ? failure(ENOSPC) : __real_write(file, buffer, 1);
    return error ? failure(error) : __real_write(file, buffer, size);
}

int __wrap_fsync(int file)
{
    struct stat status;
    const bool is_folder = fstat(file, &status) == 0 && S_ISDIR(status.st_mode);

    count_change();
    log_call(is_folder ? "sync-folder" : "sync");
    if (is_folder && is_fault("no-folder-sync"))
        return failure(EINVAL);
    return is_fault(is_folder ? "folder-sync" : "sync") ? failure(EIO) : __real_fsync(file);
}

int __wrap_syncfs(int file)
{
    log_call("sync-all");
    return __real_syncfs(file);
}

/* The real call would wait for every disk of the machine. */
void __wrap_sync(void)
{
    log_call("sync-all");
}

static atomic_int locked_folder = -1;

/* A folder is locked once the look for another program's lock finds none. */
int __wrap_fcntl(int file, int command, ...)
{
    va_list arguments;

    va_start(arguments, command);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): wrong when a file is built twice
    struct flock *lock = va_arg(arguments, struct flock *);
    va_end(arguments);
    if (command == F_SETLK && is_fault("nfs")) {
        log_call("no-lock");
        return failure(ENOLCK);
    }
    const int result = __real_fcntl(file, command, lock);
    if (command == F_GETLK && result == 0) {
        log_call(lock->l_type == F_UNLCK ? "lock" : "no-lock");
        locked_folder = lock->l_type == F_UNLCK ? file : -1;
    }
    return result;
}

/* glibc's headers give the call this name where offsets have 64 bits. */
int __wrap_fcntl64(int file, int command, ...) __attribute__((alias("__wrap_fcntl")));

void __wrap_os_pause(unsigned milliseconds)
{
    __real_os_pause(is_fault("fast-clock") ? 0 : milliseconds);
}

int __wrap_close(int file)
{
    count_change();
    if (file == locked_folder) {
        locked_folder = -1;
        log_call("unlock");
    }
    return is_fault("close") ? failure(EDQUOT) : __real_close(file);
}

int __wrap_rename(const char *from, const char *to)
{
    count_change();
    meddle("BEFORE_RENAME");
    log_call("name");
    return is_fault("rename") ? failure(ENOSPC) : __real_rename(from, to);
}

/* Passes on the result of a call that may have given a file a name. */
static long named(long result)
{
    if (result == 0)
        log_call("name");
    return result;
}

int __wrap_link(const char *from, const char *to)
{
    return is_fault("fat") ? failure(EPERM) : (int)named(__real_link(from, to));
}

/* Neither NFS nor FAT has files without a name. */
int __wrap_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    if (is_fault("nfs") || is_fault("fat"))
        return failure(EPERM);
    return (int)named(__real_linkat(from_folder, from, to_folder, to, flags));
}

/* The command's calls all have five arguments. */
long __wrap_syscall(long number, ...)
{
    long words[5];
    va_list arguments;

    va_start(arguments, number);
    for (size_t i = 0; i < 5; i++)
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): wrong when a file is built twice
        words[i] = va_arg(arguments, long);
    va_end(arguments);
    if (number == SYS_renameat2 && (is_fault("nfs") || is_fault("fat")))
        return failure(is_fault("nfs") ? EINVAL : ENOTSUP);
    const long result = __real_syscall(number, words[0], words[1], words[2], words[3], words[4]);
    return number == SYS_renameat2 ? named(result) : result;
}

void __wrap_free(void *memory)
{
    const char *secret = getenv("SECRET");

    if (secret && memory && memmem(memory, malloc_usable_size(memory), secret, strlen(secret)))
        abort();
    __real_free(memory);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument)
{
    static atomic_uint calls;

    if (is_fault("no-threads") || (is_fault("some-threads") && atomic_fetch_add(&calls, 1) % 2))
        return EAGAIN;
    return __real_pthread_create(thread, attributes, start, argument);
}
