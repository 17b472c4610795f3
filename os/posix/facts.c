/* What kind of thing a file is, and which one. */
#include <sys/stat.h>

#include "os/file.h"
#include "os/posix/native.h"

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
        .touched = nanoseconds(status->st_ctim),
    };
    return true;
}

bool os_look_at_file(int file, struct os_facts *facts)
{
    struct stat status;
    return fstat(file, &status) == 0 && describe(facts, &status);
}

bool os_look_at_path(const char *path, struct os_facts *facts)
{
    struct stat status;
    return stat(path, &status) == 0 && describe(facts, &status);
}

bool os_look_at_name(const char *path, struct os_facts *facts)
{
    struct stat status;
    return lstat(path, &status) == 0 && describe(facts, &status);
}
