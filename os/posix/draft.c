#include "os/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "os/file.h"
#include "os/posix/ending.h"
#include "os/posix/folder_lock.h"
#include "os/posix/native.h"
#include "os/posix/path.h"

enum {
    NAME_TRIES = 100,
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

static void forget_name(struct os_draft *draft)
{
    change_leftover(draft->path, NULL);
    free(draft->path);
    draft->path = NULL;
}

/* The name need not be secret, since nothing that has it already is ever opened or replaced. */
static char *fresh_name_beside(const char *target, unsigned attempt)
{
    char name[sizeof ".seine-XXXXXX"];
    struct timespec now;

    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    (void)snprintf(name, sizeof name, ".seine-%06x",
                   ((unsigned)now.tv_nsec + 65537 * (unsigned)getpid() + attempt) & 0xffffff);
    return path_beside(target, name);
}

/* `make` puts the draft at a path, or gives EEXIST. */
static bool take_name(struct os_draft *draft, bool (*make)(struct os_draft *, const char *path))
{
    sigset_t all, previous;

    ending_assign(REMOVE_DRAFTS, remove_leftovers);
    /* A signal must not fall between making the name and noting it. */
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, &previous);
    errno = EEXIST;
    for (unsigned attempt = 0; !draft->path && attempt < NAME_TRIES && errno == EEXIST; attempt++) {
        char *path = fresh_name_beside(draft->target, attempt);
        if (path && make(draft, path))
            draft->path = path;
        else
            free(path);
    }
    change_leftover(NULL, draft->path);
    (void)pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return draft->path != NULL;
}

static bool create_at(struct os_draft *draft, const char *path)
{
    draft->file = native_create_private(path);
    return draft->file >= 0;
}

static bool link_at(struct os_draft *draft, const char *path)
{
    return native_give_name(draft->anchor, path);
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
    *draft = (struct os_draft){.file = -1, .anchor = -1, .target = strdup(target)};
    if (!draft->target)
        return false;

    char *folder = path_beside(target, ".");
    draft->file = folder ? native_create_nameless(folder) : -1;
    free(folder);
    if (draft->file < 0 && !take_name(draft, create_at))
        os_draft_discard(draft);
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
    /* A umask can make the draft read-only, and then it would take no attributes. */
    if (!(own.st_mode & S_IWUSR))
        (void)fchmod(draft->file, S_IRUSR | S_IWUSR);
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

bool os_draft_close(struct os_draft *draft)
{
    const int file = draft->file;

    if (!os_sync(file) || (!draft->path && (draft->anchor = fcntl(file, F_DUPFD_CLOEXEC, 0)) < 0))
        return false;
    draft->file = -1;
    return os_close(file);
}

/* This serves a file system that has neither hard links nor a rename that never replaces. */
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
    if (link(from, to) == 0) {
        (void)unlink(from);
        return true;
    }
    /* A new name is allowed even in a folder that cannot be read, and so cannot be locked. */
    if (errno == EEXIST || (!os_lock_folder_of(to) && errno != EACCES))
        return false;
    const bool is_renamed = look_and_rename(from, to);
    os_unlock_folder();
    return is_renamed;
}

bool os_keep_as(const char *path, const char *new_name)
{
    return link(path, new_name) == 0 || look_and_rename(path, new_name);
}

bool os_draft_place(struct os_draft *draft, bool may_replace)
{
    if (!draft->path) {
        if (link_at(draft, draft->target))
            return true;
        /* Only a rename can replace a file, so the draft needs a name for a moment. */
        if (errno != EEXIST || !may_replace || !take_name(draft, link_at))
            return false;
    }
    if (may_replace ? rename(draft->path, draft->target) != 0
                    : !rename_to_new(draft->path, draft->target))
        return false;
    forget_name(draft);
    return true;
}

bool os_draft_settle(const struct os_draft *draft)
{
    /* The file's own record on the disk still says that it has no name. */
    if (draft->anchor >= 0 && !os_sync(draft->anchor))
        return false;

    /* A folder that cannot be read is synced with its whole file system, through the new file. */
    const int folder = open_folder_of(draft->target);
    const int file = folder < 0 && errno == EACCES ? os_open_found(draft->target) : folder;
    if (file < 0)
        return false;
    const bool is_synced = file == folder ? os_sync(folder) : native_sync_file_system(file);
    const int error = errno;
    (void)close(file);
    errno = error;
    return is_synced;
}

void os_draft_discard(struct os_draft *draft)
{
    if (!draft->target)
        return;
    if (draft->file >= 0)
        (void)close(draft->file);
    if (draft->anchor >= 0)
        (void)close(draft->anchor);
    if (draft->path)
        (void)unlink(draft->path);
    forget_name(draft);
    free(draft->target);
    *draft = (struct os_draft){.file = -1, .anchor = -1};
}
