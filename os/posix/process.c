#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "os/file.h"
#include "os/posix/ending.h"
#include "os/posix/native.h"

enum {
    /* A few times what a thread uses, so that the rest of the job keeps most of the room. */
    BYTES_PER_THREAD = 16 * 1024 * 1024,
    /* For the output, a manifest, a folder, and the C library's own files. */
    SPARE_FILES = 8,
};

/* The wrong end of a pipe needs no /dev, but FreeBSD's pipes go both ways. */
static bool fill_with_pipe(int stream)
{
    int ends[2];

    if (pipe(ends) != 0)
        return false;
    const bool is_filled = dup2(ends[stream == STDIN_FILENO], stream) == stream;
    for (size_t i = 0; i < 2; i++)
        if (ends[i] != stream)
            (void)close(ends[i]);
    return is_filled && fcntl(stream, F_SETFD, FD_CLOEXEC) == 0;
}

/* A file that is open the wrong way fails as a closed one does. It gets the lowest free number. */
static bool fill_stream(int stream)
{
    return open("/dev/null", (stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) | O_CLOEXEC) >= 0 ||
           fill_with_pipe(stream);
}

bool os_guard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && !fill_stream(stream))
            return false;
    return true;
}

bool os_start_command(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    ending_prepare();
    return os_guard_streams();
}

bool os_is_called(const char *argv0, const char *name)
{
    return strcmp(os_last_name(argv0), name) == 0;
}

char **os_expand_wildcards(char **names)
{
    return names;
}

char *os_take_variable(const char *name)
{
    char *value = getenv(name);

    errno = ENOENT;
    char *copy = value ? strdup(value) : NULL;
    if (copy) {
        for (volatile char *byte = value; *byte; byte++)
            *byte = '\0';
        (void)unsetenv(name);
    }
    return copy;
}

static rlim_t limit_on(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

/* Counts from the top, where few are taken, and stops at `enough`. */
static size_t free_descriptors(size_t enough)
{
    const rlim_t limit = limit_on(RLIMIT_NOFILE);
    size_t count = 0;

    for (int file = limit < INT_MAX ? (int)limit : INT_MAX; file-- > 0 && count < enough;)
        count += fcntl(file, F_GETFD) < 0;
    return count;
}

static bool can_map(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return memory != MAP_FAILED && munmap(memory, size) == 0;
}

size_t os_affordable_threads(size_t wanted)
{
    const size_t files = free_descriptors(wanted + SPARE_FILES);
    size_t threads = files > SPARE_FILES ? files - SPARE_FILES : 1;

    if (limit_on(RLIMIT_AS) == RLIM_INFINITY && limit_on(RLIMIT_DATA) == RLIM_INFINITY)
        return threads;
    native_share_one_heap();
    while (threads > 1 && !can_map(threads * BYTES_PER_THREAD))
        threads--;
    return threads;
}

double os_seconds(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void os_pause(unsigned milliseconds)
{
    (void)nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}
