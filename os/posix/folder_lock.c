#include "os/posix/folder_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "os/draft.h"
#include "os/posix/path.h"
#include "os/process.h"

enum {
    LOCK_TRIES = 500,
    LOCK_PAUSE_MS = 10,
};

int open_folder_of(const char *path)
{
    char *name = path_beside(path, ".");
    const int folder = name ? open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;

    free(name);
    return folder;
}

/* A user's own `flock FOLDER seine ...` must not hang, so the wait has an end. */
int os_lock_folder_of(const char *path)
{
    const int folder = open_folder_of(path);

    for (int tries = 0; folder >= 0 && tries < LOCK_TRIES; tries++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            break;
        os_pause(LOCK_PAUSE_MS);
    }
    return folder;
}

void os_unlock_folder(int lock)
{
    const int error = errno;

    if (lock >= 0)
        (void)close(lock);
    errno = error;
}
