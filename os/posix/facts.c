/* What kind of thing a file is, and which one. */
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"
#include "os/posix/native.h"
#include "os/posix/path.h"

enum {
    SMALLEST_SECTOR = 512,
};

static enum os_kind kind_of(mode_t mode)
{
    return S_ISREG(mode)    ? OS_REGULAR
           : S_ISDIR(mode)  ? OS_FOLDER
           : S_ISLNK(mode)  ? OS_LINK
           : S_ISBLK(mode)  ? OS_DISK
           : S_ISFIFO(mode) ? OS_PIPE
           : S_ISSOCK(mode) ? OS_SOCKET
                            : OS_DEVICE;
}

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* macOS fetches such a file from iCloud when it is read. */
static bool is_in_cloud(const struct stat *status)
{
#ifdef SF_DATALESS
    return status->st_flags & SF_DATALESS;
#else
    (void)status;
    return false;
#endif
}

static bool describe(struct os_facts *facts, const struct stat *status)
{
    const enum os_kind kind = kind_of(status->st_mode);
    const bool is_device = kind == OS_DISK || kind == OS_DEVICE;

    *facts = (struct os_facts){
        .kind = kind,
        .identity = {is_device ? status->st_rdev : status->st_dev, is_device ? 0 : status->st_ino},
        .size = (uint64_t)status->st_size,
        .hard_links = status->st_nlink,
        .written = nanoseconds(status->st_mtim),
        .touched = is_in_cloud(status) ? 0 : nanoseconds(status->st_ctim),
    };
    return true;
}

uint64_t os_disk_size(int file)
{
    const uint64_t size = native_disk_size(file);
    const off_t here = size > 0 ? -1 : lseek(file, 0, SEEK_CUR);

    if (here < 0)
        return size;
    const off_t end = lseek(file, 0, SEEK_END);
    return lseek(file, here, SEEK_SET) == here && end > here ? (uint64_t)end : 0;
}

/* Of the character devices, only a disk has a size in sectors. */
bool os_look_at_file(int file, struct os_facts *facts)
{
    struct stat status;

    if (fstat(file, &status) != 0)
        return false;
    const uint64_t size = S_ISCHR(status.st_mode) ? os_disk_size(file) : 0;
    describe(facts, &status);
    if (size > 0 && size % SMALLEST_SECTOR == 0)
        facts->kind = OS_DISK;
    return true;
}

/* On macOS, stat() of /dev/fd/3 describes that name, and not the file behind it. */
bool os_look_at_path(const char *path, struct os_facts *facts)
{
    struct stat status;

    if (!path_resembles_descriptor(path) && os_look_at_name(path, facts) && facts->kind != OS_LINK)
        return true;
    const int descriptor = os_descriptor_named(path);
    return descriptor >= 0 ? os_look_at_file(descriptor, facts)
                           : stat(path, &status) == 0 && describe(facts, &status);
}

bool os_look_at_name(const char *path, struct os_facts *facts)
{
    struct stat status;
    return lstat(path, &status) == 0 && describe(facts, &status);
}

/* Each write moves the times at once. */
bool os_has_unseen_writer(int file, const struct os_facts *facts)
{
    (void)file, (void)facts;
    return false;
}
