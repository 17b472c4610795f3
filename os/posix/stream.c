/* Reads, writes and closes open files. */
#include "os/posix/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/file.h"
#include "os/posix/native.h"
#include "os/sectors.h"

enum {
    MAX_FILES = 1024,
};

/* The few files whose position is kept here. A regular file among them has the size 0. */
static struct disk *_Atomic positioned[MAX_FILES];

static struct disk *record_of(int file)
{
    return file >= 0 && file < MAX_FILES ? positioned[file] : NULL;
}

static bool keep_record(struct disk record)
{
    errno = EMFILE;
    struct disk *copy = record.file < MAX_FILES ? malloc(sizeof *copy) : NULL;

    if (!copy)
        return false;
    *copy = record;
    free(atomic_exchange(&positioned[record.file], copy));
    return true;
}

bool stream_keep_position(int file, uint64_t position)
{
    return keep_record((struct disk){.file = file, .position = position});
}

bool os_close(int file)
{
    if (record_of(file))
        free(atomic_exchange(&positioned[file], NULL));
    return close(file) == 0;
}

static bool moved_all(ssize_t count, size_t size)
{
    if (count >= 0 && (size_t)count < size)
        errno = EIO;
    return count == (ssize_t)size;
}

static bool read_sectors(int file, void *sectors, size_t size, uint64_t start)
{
    return moved_all(pread(file, sectors, size, (off_t)start), size);
}

static bool write_sectors(int file, const void *sectors, size_t size, uint64_t start)
{
    return moved_all(pwrite(file, sectors, size, (off_t)start), size);
}

bool stream_is_raw_disk(int file)
{
    struct stat status;
    struct os_facts facts;

    return fstat(file, &status) == 0 && S_ISCHR(status.st_mode) && os_look_at_file(file, &facts) &&
           facts.kind == OS_DISK;
}

/* A raw disk that cannot be read is left to take what it will of plain writes. */
static bool prepare_disk(int file, const struct os_facts *facts)
{
    struct disk disk = {.file = file, .read = read_sectors, .write = write_sectors};

    if (facts->kind != OS_DISK || !stream_is_raw_disk(file) ||
        (fcntl(file, F_GETFL) & O_ACCMODE) == O_WRONLY)
        return true;
    disk.size = os_disk_size(file);
    return os_position(file, &disk.position) && keep_record(disk);
}

bool os_prepare_to_read(int file, const struct os_facts *facts)
{
    if (facts->kind == OS_PIPE)
        native_widen_pipe(file);
    return prepare_disk(file, facts);
}

bool os_prepare_to_write(int file, const struct os_facts *facts)
{
    return prepare_disk(file, facts);
}

/* A disk's descriptor moves along, so that the next program on it carries on from there. */
static ssize_t move_along(const struct disk *disk, ssize_t count)
{
    if (count > 0)
        (void)lseek(disk->file, (off_t)disk->position, SEEK_SET);
    return count;
}

static ssize_t read_once(int file, void *buffer, size_t size)
{
    struct disk *record = record_of(file);

    if (!record)
        return read(file, buffer, size);
    if (record->size > 0)
        return move_along(record, sectors_read(record, buffer, size));
    const ssize_t count = pread(file, buffer, size, (off_t)record->position);
    record->position += count > 0 ? (uint64_t)count : 0;
    return count;
}

static ssize_t write_once(int file, const void *data, size_t length)
{
    struct disk *disk = record_of(file);
    return disk && disk->size > 0 ? move_along(disk, sectors_write(disk, data, length))
                                  : write(file, data, length);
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
    while ((count = read_once(file, buffer, size)) < 0 && can_try_again(file, POLLIN))
        continue;
    return count;
}

bool os_write(int file, const void *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t count = write_once(file, (const char *)data + done, length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (!can_try_again(file, POLLOUT))
            return false;
    }
    return true;
}

bool os_position(int file, uint64_t *position)
{
    const struct disk *record = record_of(file);
    const off_t here = record ? (off_t)record->position : lseek(file, 0, SEEK_CUR);

    *position = (uint64_t)here;
    return here >= 0;
}

bool os_seek(int file, uint64_t position)
{
    struct disk *record = record_of(file);

    if (record)
        record->position = position;
    return record || lseek(file, (off_t)position, SEEK_SET) >= 0;
}
