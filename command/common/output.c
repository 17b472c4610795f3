#include "command/common/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/common/input.h"
#include "command/common/leftover.h"
#include "command/common/report.h"

#define TEMPORARY_NAME ".seine-XXXXXX"

enum {
    FLUSH_BYTES = 8 * 1024 * 1024,
};

static bool means_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

static const char *name_of(const char *path)
{
    return means_standard_output(path) ? "standard output" : path;
}

/* A terminal or a socket may well be both. */
void output_protect(const char *path, const char *source, const char *role)
{
    struct stat to, from;

    if (source && look_at_input(source, &from) && !S_ISCHR(from.st_mode) &&
        !S_ISSOCK(from.st_mode) &&
        (means_standard_output(path) ? fstat(STDOUT_FILENO, &to) : stat(path, &to)) == 0 &&
        is_same_file(&to, &from))
        refuse(name_of(path), "this is also the %s; write to another file", role);
}

static _Noreturn void fail_to_write(const struct output *output)
{
    const char *advice = errno == ENOSPC || errno == EDQUOT ? "; make room, or write elsewhere"
                         : errno == EPIPE ? "; the program that reads it stopped early"
                                          : "";
    fail(output->name, "cannot write: %s%s", strerror(errno), advice);
}

static _Noreturn void refuse_to_replace(const struct output *output)
{
    refuse(output->name, "the file exists; add --force to replace it");
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static void open_temporary(struct output *output, bool exists)
{
    /* A symbolic link stays, and the file that it names is replaced. */
    char *target = exists ? realpath(output->name, NULL) : strdup(output->name);

    if (!target ||
        asprintf(&output->temporary, "%.*s" TEMPORARY_NAME, folder_length(target), target) < 0)
        fail_to_write(output);
    output->target = target;
    output->file = leftover_create(output->temporary);
}

/* As with /dev/stdout, where the shell has already opened the file. */
static bool is_standard_output(const struct stat *status)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && is_same_file(status, &standard);
}

void output_open(struct output *output, const char *path, bool force)
{
    struct stat status;

    *output = (struct output){.name = name_of(path), .file = STDOUT_FILENO, .may_replace = force};
    if (means_standard_output(path))
        return;
    const bool exists = stat(path, &status) == 0;
    if (!exists && (errno != ENOENT || *path == '\0'))
        fail_to_write(output);
    if (exists && is_standard_output(&status))
        return;

    if (exists && !S_ISREG(status.st_mode))
        output->file = open(path, O_WRONLY | O_NOCTTY);
    else if (!force && lstat(path, &status) == 0)
        refuse_to_replace(output);
    else
        open_temporary(output, exists);
    if (output->file < 0)
        fail_to_write(output);
}

void output_refuse_terminal(const struct output *output)
{
    if (isatty(output->file))
        refuse(output->name, "ciphertext is not written to a terminal; name a file with -o");
}

bool output_is_provisional(const struct output *output)
{
    return output->temporary != NULL;
}

void output_write(struct output *output, const void *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t count = write(output->file, (const char *)data + done, length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = output->file, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            fail_to_write(output);
    }
    /* Starts the disk now, so that little is left for the final sync to wait for. */
    output->written += length;
    if (output->temporary && output->written - output->flushed >= FLUSH_BYTES) {
        sync_file_range(output->file, (off_t)output->flushed, FLUSH_BYTES, SYNC_FILE_RANGE_WRITE);
        output->flushed += FLUSH_BYTES;
    }
}

/* Another program may have made the file meanwhile. On NFS and FUSE, that takes two steps. */
static bool rename_without_replacing(const char *from, const char *to)
{
    struct stat status;

    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    if (errno != EINVAL)
        return false;
    if (lstat(to, &status) != 0)
        return rename(from, to) == 0;
    errno = EEXIST;
    return false;
}

/* The file is in place by now, so a folder that cannot be read or synced is no failure. */
static void sync_folder(const char *path)
{
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%.*s.", folder_length(path), path);
    const int folder = open(name, O_RDONLY | O_DIRECTORY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static void release(struct output *output)
{
    leftover_forget();
    free(output->temporary);
    free(output->target);
}

void output_commit(struct output *output)
{
    /* close_standard_output() sees to that one. A pipe or a terminal cannot be synced. */
    if (!output->temporary && output->file == STDOUT_FILENO)
        return;
    if ((fsync(output->file) != 0 && errno != EINVAL) || close(output->file) != 0)
        fail_to_write(output);
    if (!output->temporary)
        return;
    if (output->may_replace ? rename(output->temporary, output->target) != 0
                            : !rename_without_replacing(output->temporary, output->target)) {
        if (errno == EEXIST)
            refuse_to_replace(output);
        fail_to_write(output);
    }
    sync_folder(output->target);
    release(output);
}

void output_abandon(struct output *output)
{
    leftover_remove();
    release(output);
}
