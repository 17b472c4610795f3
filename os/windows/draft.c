#define _CRT_RAND_S
#include "os/draft.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "os/process.h"
#include "os/windows/access.h"
#include "os/windows/descriptor.h"
#include "os/windows/ending.h"
#include "os/windows/error.h"
#include "os/windows/path.h"
#include "os/windows/text.h"

enum {
    MAX_NAME = 255,
    NAME_TRIES = 100,
    /* Virus scanners and indexers hold a file for a moment after it is written. */
    BUSY_TRIES = 40,
    BUSY_PAUSE_MS = 50,
    TICKS_PER_SECOND = 10 * 1000 * 1000,
    RENAME_WITH_FLAGS = 22,    /* FileRenameInfoEx, which MinGW 10 hides */
    REPLACES_EVEN_IF_OPEN = 3, /* FILE_RENAME_FLAG_REPLACE_IF_EXISTS and _POSIX_SEMANTICS */
};

/* Changed only while signals are held. */
static struct leftover {
    const char *path;
    wchar_t *native;
    bool is_marked; /* for deletion */
} leftovers[OS_MAX_DRAFTS];

static HANDLE folder_lock;

static bool is_read_only(const wchar_t *path)
{
    const DWORD marks = GetFileAttributesW(path);
    return marks != INVALID_FILE_ATTRIBUTES && (marks & FILE_ATTRIBUTE_READONLY);
}

static bool set_read_only(const wchar_t *path, bool is_wanted)
{
    const DWORD others = GetFileAttributesW(path) & ~FILE_ATTRIBUTE_READONLY;
    return SetFileAttributesW(path, others | (is_wanted ? FILE_ATTRIBUTE_READONLY : 0));
}

/* Under Wine, a draft is read-only once it has the access list of a read-only file. */
static void remove_draft(const wchar_t *path)
{
    if (!DeleteFileW(path) && is_read_only(path) && set_read_only(path, false))
        DeleteFileW(path);
}

/* A draft that is still open goes when the process ends. */
static void remove_leftovers(void)
{
    for (size_t i = 0; i < OS_MAX_DRAFTS; i++)
        if (leftovers[i].native)
            remove_draft(leftovers[i].native);
}

static struct leftover *leftover_at(const char *path)
{
    size_t i = 0;

    while (i < OS_MAX_DRAFTS - 1 && leftovers[i].path != path)
        i++;
    return &leftovers[i];
}

static void forget_name(struct os_draft *draft)
{
    struct leftover *leftover = leftover_at(draft->path);

    os_hold_signals();
    free(leftover->native);
    *leftover = (struct leftover){0};
    os_release_signals();
    free(draft->path);
    draft->path = NULL;
}

/*
 * A marked draft goes when its handle closes, even at a logoff or a kill, which run no handler.
 * Meanwhile nothing can open it by name.
 */
static bool mark_for_deletion(const struct os_draft *draft, bool is_wanted)
{
    struct leftover *leftover = leftover_at(draft->path);
    FILE_DISPOSITION_INFO mark = {is_wanted};

    if (leftover->is_marked != is_wanted &&
        !succeeded(SetFileInformationByHandle(handle_of(draft->file), FileDispositionInfo, &mark,
                                              sizeof mark)))
        return false;
    leftover->is_marked = is_wanted;
    return true;
}

static bool copy_access_to(const struct os_draft *draft, const wchar_t *model)
{
    const bool is_copied =
        mark_for_deletion(draft, false) && access_copy(model, leftover_at(draft->path)->native);
    const int error = errno;

    (void)mark_for_deletion(draft, true);
    errno = error;
    return is_copied;
}

static char *path_beside(const char *path, const char *name)
{
    return joined(path, os_last_name(path) - path, name);
}

/* Windows follows only a link that leads somewhere, so one that does not gives ENOENT. */
char *os_follow_links(const char *path)
{
    struct os_facts facts;

    if (!os_look_at_name(path, &facts) || facts.kind != OS_LINK)
        return _strdup(path);
    HANDLE handle = open_path(path, 0, 0);
    if (!handle)
        return NULL;
    wchar_t *target = final_path(handle);
    char *result = target ? to_utf8(target) : NULL;
    free(target);
    CloseHandle(handle);
    return result;
}

static bool may_be_deleted(const wchar_t *path)
{
    for (int tries = 1;; tries++, os_pause(BUSY_PAUSE_MS)) {
        HANDLE handle = open_native(path, DELETE, 0);
        if (handle)
            return CloseHandle(handle);
        if (GetLastError() != ERROR_SHARING_VIOLATION || tries == BUSY_TRIES)
            return false;
    }
}

bool os_can_replace(const char *target)
{
    wchar_t *native = native_path(target);
    const bool can = native && may_be_deleted(native);

    free(native);
    return can;
}

bool os_is_marked_to_stay(const char *target)
{
    wchar_t *native = native_path(target);
    const bool is_marked = native && is_read_only(native);

    free(native);
    failed_with(ERROR_IS_READ_ONLY);
    return is_marked;
}

/* The rename at the end of the job would be the first to notice. A colon names a file's stream. */
static bool is_allowed_name(const char *path)
{
    wchar_t *name = to_wide(os_last_name(path));
    bool is_allowed = name && *name && wcslen(name) <= MAX_NAME;

    for (const wchar_t *next = name; is_allowed && *next; next++)
        is_allowed = *next >= L' ' && !wcschr(L"\"*:<>?|", *next);
    free(name);
    return is_allowed || failed_with(ERROR_BAD_PATHNAME);
}

struct new_file {
    HANDLE handle; /* NULL on failure */
    char *path;
    wchar_t *native;
};

static struct new_file create_beside(const char *target, HANDLE (*create)(const wchar_t *path))
{
    errno = EEXIST;
    for (int tries = 0; tries < NAME_TRIES && errno == EEXIST; tries++) {
        char name[sizeof ".seine-XXXXXX"];
        unsigned number = 0;
        (void)rand_s(&number);
        (void)snprintf(name, sizeof name, ".seine-%06x", number & 0xffffff);

        struct new_file file = {.path = path_beside(target, name)};
        file.native = file.path ? native_path(file.path) : NULL;
        file.handle = file.native ? create(file.native) : NULL;
        if (file.handle)
            return file;
        free(file.path);
        free(file.native);
    }
    return (struct new_file){0};
}

bool os_draft_open(struct os_draft *draft, const char *target)
{
    *draft = (struct os_draft){.file = -1, .anchor = -1};
    if (!is_allowed_name(target) || !(draft->target = _strdup(target)))
        return false;
    ending_assign(REMOVE_DRAFTS, remove_leftovers);
    os_hold_signals();
    const struct new_file file = create_beside(target, create_private);
    if (file.handle) {
        *leftover_at(NULL) = (struct leftover){.path = file.path, .native = file.native};
        draft->path = file.path;
        draft->file = descriptor_for(file.handle);
    }
    os_release_signals();
    if (draft->file < 0)
        os_draft_discard(draft);
    else
        (void)mark_for_deletion(draft, true);
    return draft->file >= 0;
}

/* What a new file gets depends on the folder, the user and the file system, so one is made. */
void os_draft_share(struct os_draft *draft)
{
    const struct new_file model = create_beside(draft->target, create_sample);

    if (!model.handle)
        return;
    (void)copy_access_to(draft, model.native);
    CloseHandle(model.handle);
    free(model.path);
    free(model.native);
}

bool os_draft_imitate(struct os_draft *draft, const char *model)
{
    wchar_t *native = native_path(model);
    const bool is_alike = native && copy_access_to(draft, native);

    free(native);
    return is_alike;
}

bool os_draft_date_after(struct os_draft *draft, const char *model, unsigned seconds)
{
    struct os_facts facts;

    if (!os_look_at_path(model, &facts))
        return false;
    const uint64_t ticks = facts.written + (uint64_t)seconds * TICKS_PER_SECOND;
    return succeeded(
        SetFileTime(handle_of(draft->file), NULL, NULL, &(FILETIME){(DWORD)ticks, ticks >> 32}));
}

/* The mark outlasts the long wait. The second sync is for a system that skips a marked file. */
bool os_draft_close(struct os_draft *draft)
{
    const int file = draft->file;

    if (!os_sync(file) || !mark_for_deletion(draft, false) || !os_sync(file))
        return false;
    draft->file = -1;
    return os_close(file);
}

/* Only NTFS can do this, and only if each program that has the file open allows it. */
static bool replace_open_file(const wchar_t *from, const wchar_t *to)
{
    const size_t name_size = wcslen(to) * sizeof *to, size = sizeof(FILE_RENAME_INFO) + name_size;
    FILE_RENAME_INFO *request = calloc(1, size);
    HANDLE handle = request ? open_native(from, DELETE, FILE_FLAG_WRITE_THROUGH) : NULL;
    bool is_replaced = false;

    if (handle) {
        request->Flags = REPLACES_EVEN_IF_OPEN;
        request->FileNameLength = name_size;
        memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), to, name_size + sizeof *to);
        is_replaced = SetFileInformationByHandle(
            handle, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS, request, size);
        CloseHandle(handle);
    }
    free(request);
    return is_replaced;
}

/* ReplaceFile() would leave the target's name free for a moment. */
static bool rename_file(const wchar_t *from, const wchar_t *to, bool may_replace)
{
    const DWORD flags = MOVEFILE_WRITE_THROUGH | (may_replace ? MOVEFILE_REPLACE_EXISTING : 0);

    for (int tries = 1;; tries++, os_pause(BUSY_PAUSE_MS)) {
        if (MoveFileExW(from, to, flags))
            return true;
        const DWORD error = GetLastError();
        const bool may_be_open = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION;
        if (may_be_open && may_replace && replace_open_file(from, to))
            return true;
        if (!may_be_open || tries == BUSY_TRIES)
            return failed_with(error);
    }
}

/* Windows replaces no read-only file, so the mark is lifted, and put on whichever file results. */
static bool replace_file(const wchar_t *from, const wchar_t *to)
{
    const bool is_lifted = is_read_only(to) && set_read_only(to, false);
    const bool is_replaced = rename_file(from, to, true);

    if (is_lifted)
        (void)set_read_only(to, true);
    return is_replaced;
}

bool os_draft_place(struct os_draft *draft, bool may_replace)
{
    wchar_t *target = native_path(draft->target);
    struct os_facts old;

    if (may_replace && os_look_at_path(draft->target, &old))
        stop_reading(&old);
    /* Once Ctrl-C has marked the draft for removal, it must not take the target's place. */
    os_hold_signals();
    const wchar_t *from = leftover_at(draft->path)->native;
    const bool is_placed =
        target && (may_replace ? replace_file(from, target) : rename_file(from, target, false));
    if (is_placed)
        forget_name(draft);
    os_release_signals();
    free(target);
    return is_placed;
}

/* The rename has written through to the disk. */
bool os_draft_settle(const struct os_draft *draft)
{
    (void)draft;
    return true;
}

void os_draft_discard(struct os_draft *draft)
{
    if (!draft->target)
        return;
    if (draft->file >= 0)
        (void)os_close(draft->file);
    if (draft->path) {
        remove_draft(leftover_at(draft->path)->native);
        forget_name(draft);
    }
    free(draft->target);
    *draft = (struct os_draft){.file = -1, .anchor = -1};
}

bool os_keep_as(const char *path, const char *new_name)
{
    wchar_t *from = native_path(path), *to = native_path(new_name);
    const bool is_kept =
        from && to && (CreateHardLinkW(to, from, NULL) || rename_file(from, to, false));

    free(from);
    free(to);
    return is_kept;
}

bool os_can_lock_folder_of(const char *path)
{
    (void)path;
    return true;
}

/* Another account's mutex cannot be opened, but it lasts only while that account needs the lock. */
static HANDLE open_mutex(const char *name)
{
    for (unsigned waited = 0;; waited += BUSY_PAUSE_MS, os_pause(BUSY_PAUSE_MS)) {
        HANDLE mutex = CreateMutexA(NULL, FALSE, name);
        if (succeeded(mutex != NULL) || errno != EACCES || waited >= OS_LOCK_WAIT_MS)
            return mutex;
    }
}

/* A folder cannot be locked, so a mutex is named after it, if the folder has an identity. */
bool os_lock_folder_of(const char *path)
{
    char *folder = path_beside(path, "."), name[64];
    struct os_facts facts;
    const bool is_known = folder && os_look_at_path(folder, &facts);

    free(folder);
    if (!is_known)
        return true;
    (void)snprintf(name, sizeof name, "Global\\seine-folder-%llx-%llx", facts.identity[0],
                   facts.identity[1]);
    if (!(folder_lock = open_mutex(name)))
        return false;
    if (WaitForSingleObject(folder_lock, OS_LOCK_WAIT_MS) != WAIT_TIMEOUT)
        return true;
    os_unlock_folder();
    errno = EBUSY;
    return false;
}

void os_unlock_folder(void)
{
    if (!folder_lock)
        return;
    ReleaseMutex(folder_lock);
    CloseHandle(folder_lock);
    folder_lock = NULL;
}
