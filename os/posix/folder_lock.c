#include "os/posix/folder_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/draft.h"
#include "os/posix/path.h"
#include "os/process.h"

enum {
    LOCK_PAUSE_MS = 10,
};

static int locked_folder = -1;

int open_folder_of(const char *path)
{
    char *name = path_beside(path, ".");
    const int folder = name ? open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;

    free(name);
    return folder;
}

bool os_can_lock_folder_of(const char *path)
{
    const int folder = open_folder_of(path);

    if (folder >= 0)
        (void)close(folder);
    return folder >= 0;
}

/*
 * flock() would wait for a user's own `flock FOLDER seine ...`, and a folder takes no write lock.
 * So each program sets a read lock and then looks for another's. Of two, at least one gives way.
 */
static bool must_give_way(int folder)
{
    struct flock own = {.l_type = F_RDLCK}, other = {.l_type = F_WRLCK};

    if (fcntl(folder, F_SETLK, &own) != 0)
        return errno == EAGAIN || errno == EACCES;
    return fcntl(folder, F_GETLK, &other) == 0 && other.l_type != F_UNLCK;
}

bool os_lock_folder_of(const char *path)
{
    for (unsigned waited = 0; waited < OS_LOCK_WAIT_MS;) {
        if ((locked_folder = open_folder_of(path)) < 0)
            return false;
        if (!must_give_way(locked_folder))
            return true;
        os_unlock_folder();
        /* The pauses differ, so that two programs do not keep giving way to each other. */
        const unsigned pause = LOCK_PAUSE_MS + (unsigned)getpid() % LOCK_PAUSE_MS;
        os_pause(pause);
        waited += pause;
    }
    errno = EBUSY;
    return false;
}

void os_unlock_folder(void)
{
    const int error = errno;

    if (locked_folder >= 0)
        (void)close(locked_folder);
    locked_folder = -1;
    errno = error;
}
