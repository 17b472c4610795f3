/*
 * Replaces a file in one step. A draft is opened, written, closed, placed and settled.
 *
 * Where the system can, a draft has no name until it is placed. Elsewhere it waits beside its
 * target as `.seine-` and six characters, and os_exit_at_once() or a fatal signal removes it.
 */
#pragma once

#include <stdbool.h>

enum {
    OS_MAX_DRAFTS = 2,
    /* A rename that frees a huge file can hold the folder's lock for many seconds. */
    OS_LOCK_WAIT_MS = 60 * 1000,
};

struct os_draft {
    int file;     /* -1 once it is closed */
    int anchor;   /* keeps a closed draft alive that has no name, or is -1 */
    char *path;   /* NULL while the draft has no name of its own */
    char *target; /* NULL unless the draft is in use */
};

/*
 * The name that a chain of symbolic links ends in, which need not exist. The caller frees it. No
 * folder above the current one is searched.
 */
char *os_follow_links(const char *path);

/* Fails, with EBUSY for a mount point, if a rename over this existing file is bound to fail. */
bool os_can_replace(const char *target);

/* Sets errno if the file has Windows' read-only mark, which asks programs not to replace it. */
bool os_is_marked_to_stay(const char *target);

/* Only its owner can read the draft. Call this before any thread starts. */
bool os_draft_open(struct os_draft *draft, const char *target);

/* Gives the draft the permissions of any new file of the user's. */
void os_draft_share(struct os_draft *draft);

/* Gives the draft as much as it can of another file's owner, mode and access list. */
bool os_draft_imitate(struct os_draft *draft, const char *model);

/* Dates the draft so many seconds after another file. Call this after the last write. */
bool os_draft_date_after(struct os_draft *draft, const char *model, unsigned seconds);

/* Waits until the draft is on the disk. */
bool os_draft_close(struct os_draft *draft);

/*
 * Gives a closed draft its target's name. With `may_replace`, the caller holds the folder's lock.
 * Without it, a file that another program made meanwhile gives EEXIST.
 */
bool os_draft_place(struct os_draft *draft, bool may_replace);

/* Waits until a placed draft's name is on the disk. The folder need not be locked for that. */
bool os_draft_settle(const struct os_draft *draft);

/* Frees a draft, and removes it unless it was placed. It does nothing to a zeroed one. */
void os_draft_discard(struct os_draft *draft);

/*
 * Makes a file that is about to be replaced live on under a new name, or gives EEXIST. Where there
 * are no hard links, it loses the old name at once.
 */
bool os_keep_as(const char *path, const char *new_name);

/*
 * Makes other Seine programs wait that want to replace a file in this one's folder, so that one
 * can check a file and then replace it. It gives EBUSY if the wait runs out, and succeeds where the
 * file system has no locks. A process holds one lock at most, and settling a draft may end it.
 */
bool os_lock_folder_of(const char *path);
void os_unlock_folder(void);

/* Fails if the user has no right to that lock, as in a folder that cannot be read. */
bool os_can_lock_folder_of(const char *path);
