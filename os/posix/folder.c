#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

static enum os_kind kind_of(DIR *folder, const struct dirent *entry)
{
    int type = entry->d_type;
    struct stat status;

    if (type == DT_UNKNOWN)
        type = fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0
                   ? IFTODT(status.st_mode)
                   : DT_REG;
    return type == DT_REG ? OS_REGULAR : type == DT_DIR ? OS_FOLDER : OS_DEVICE;
}

bool os_list_folder(const char *path, void (*visit)(void *context, const char *name, enum os_kind),
                    void *context)
{
    DIR *folder = opendir(path);

    if (!folder)
        return false;
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry)
            break;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(context, entry->d_name, kind_of(folder, entry));
    }
    const int error = errno;
    (void)closedir(folder);
    errno = error;
    return error == 0;
}
