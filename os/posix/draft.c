#include "os/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"
#include "os/posix/ending.h"
#include "os/posix/native.h"
#include "os/posix/path.h"
#include "os/process.h"

enum {
    LOCK_TRIES = 500,
    LOCK_PAUSE_MS = 10,
};

static const char *_Atomic leftovers[OS_MAX_DRAFTS];

static void remove_leftovers(void)
{
    for (size_t i = 0; i < OS_MAX_DRAFTS; i++) {
        const char *path = leftovers[i];
        if (path)
            (void)unlink(path);
    }
}

static void change_leftover(const char *from, const char *to)
{
    for (size_t i = 0; i < OS_MAX_DRAFTS; i++)
        if (leftovers[i] == from) {
            leftovers[i] = to;
            return;
        }
}

static void release(struct os_draft *draft)
{
    change_leftover(draft->path, NULL);
    free(draft->path);
    free(draft->target);
    *draft = (struct os_draft){.file = -1};
}

/* In a folder such as /tmp, only the owner of the file or of the folder may replace it. */
static bool is_guarded_by_folder(const char *path, const char *folder)
{
    const uid_t user = geteuid();
    struct stat inner, outer;

    if (user == 0 || stat(path, &inner) != 0 || stat(folder, &outer) != 0)
        return false;
    errno = EPERM;
    return (outer.st_mode & S_ISVTX) && user != inner.st_uid && user != outer.st_uid;
}

bool os_can_replace(const char *target)
{
    char *folder = path_beside(target, ".");
    const bool can =
        folder && !native_is_pinned(target, folder) && !is_guarded_by_folder(target, folder);

    free(folder);
    return can;
}

bool os_is_marked_to_stay(const char *target)
{
    (void)target;
    return false;
}

bool os_draft_open(struct os_draft *draft, const char *target)
{
    sigset_t all, previous;

    *draft = (struct os_draft){-1, path_beside(target, ".seine-XXXXXX"), strdup(target)};
    ending_assign(REMOVE_DRAFTS, remove_leftovers);
    /* A signal must not fall between making the file and noting its name. */
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_BLOCK, &all, &previous);
    if (draft->path && draft->target)
        draft->file = mkostemp(draft->path, O_CLOEXEC);
    if (draft->file >= 0)
        change_leftover(NULL, draft->path);
    else
        release(draft);
    (void)sigprocmask(SIG_SETMASK, &previous, NULL);
    return draft->file >= 0;
}

void os_draft_share(struct os_draft *draft)
{
    const mode_t mask = umask(0);

    (void)umask(mask);
    (void)fchmod(draft->file, 0666 & ~mask);
}

/* FAT and some network file systems refuse even a change that changes nothing. */
bool os_draft_imitate(struct os_draft *draft, const char *model)
{
    struct stat wanted, own;
    int error = 0;

    if (stat(model, &wanted) != 0 || fstat(draft->file, &own) != 0)
        return false;
    if (own.st_gid != wanted.st_gid && fchown(draft->file, (uid_t)-1, wanted.st_gid) != 0)
        error = errno;
    if (own.st_uid != wanted.st_uid && fchown(draft->file, wanted.st_uid, (gid_t)-1) != 0)
        error = errno;
    if (!native_copy_attributes(model, draft->file))
        error = errno;
    if (fchmod(draft->file, wanted.st_mode & ~(mode_t)S_IFMT) != 0 && own.st_mode != wanted.st_mode)
        error = errno;
    errno = error;
    return error == 0;
}

bool os_draft_date_after(struct os_draft *draft, const char *model, unsigned seconds)
{
    struct stat status;

    if (stat(model, &status) != 0)
        return false;
    status.st_mtim.tv_sec += seconds;
    return futimens(draft->file, (struct timespec[]){{.tv_nsec = UTIME_OMIT}, status.st_mtim}) == 0;
}

/* For a file system that has neither hard links nor a rename that never replaces. */
static bool look_and_rename(const char *from, const char *to)
{
    struct stat status;

    if (lstat(to, &status) != 0)
        return rename(from, to) == 0;
    errno = EEXIST;
    return false;
}

static bool rename_to_new(const char *from, const char *to)
{
    if (native_rename_to_new(from, to))
        return true;
    if (link(from, to) != 0)
        return look_and_rename(from, to);
    (void)unlink(from);
    return true;
}

bool os_keep_as(const char *path, const char *new_name)
{
    return link(path, new_name) == 0 || look_and_rename(path, new_name);
}

static int open_folder_of(const char *path)
{
    char *name = path_beside(path, ".");
    const int folder = name ? open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;

    free(name);
    return folder;
}

bool os_draft_place(struct os_draft *draft, bool may_replace)
{
    if (may_replace ? rename(draft->path, draft->target) != 0
                    : !rename_to_new(draft->path, draft->target))
        return false;

    /* The file is in place by now, so a folder that cannot be read or synced is no failure. */
    const int folder = open_folder_of(draft->target);
    release(draft);
    if (folder >= 0) {
        (void)os_sync(folder);
        (void)close(folder);
    }
    return true;
}

void os_draft_discard(struct os_draft *draft)
{
    if (!draft->path)
        return;
    if (draft->file >= 0)
        (void)close(draft->file);
    (void)unlink(draft->path);
    release(draft);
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
    if (lock >= 0)
        (void)close(lock);
}
