#include "command/sum/walk.h"

#include <errno.h>

#include "command/common/report.h"
#include "os/folder.h"

struct member {
    char *name;
    bool is_folder;
};

/* Only the folders on the way to the current file are in memory, and none is open. */
struct folder {
    struct folder *outer;
    char *path;
    struct member *members;
    size_t count, next;
};

static void add_member(void *context, const char *name, enum os_kind kind)
{
    struct folder *folder = context;

    if (kind != OS_REGULAR && kind != OS_FOLDER)
        return;
    folder->members = grow(folder->members, folder->count, sizeof(struct member));
    folder->members[folder->count++] = (struct member){duplicate_string(name), kind == OS_FOLDER};
}

static int compare_members(const void *a, const void *b)
{
    return strcmp(((const struct member *)a)->name, ((const struct member *)b)->name);
}

/* The walk owns the path from here on. Returns 0, or the error that cut the listing short. */
static int enter(struct walk *walk, char *path)
{
    struct folder *folder = allocate(1, sizeof *folder);

    *folder = (struct folder){.outer = walk->innermost, .path = path};
    walk->innermost = folder;
    const int error = os_list_folder(path, add_member, folder) ? 0 : errno;
    if (folder->count > 1)
        qsort(folder->members, folder->count, sizeof(struct member), compare_members);
    return error;
}

static void leave_finished_folders(struct walk *walk)
{
    for (struct folder *folder; (folder = walk->innermost) && folder->next == folder->count;) {
        walk->innermost = folder->outer;
        free(folder->members);
        free(folder->path);
        free(folder);
    }
}

/* These two set the entry's path, and return whether it is a folder to enter. */
static bool take_member(struct folder *folder, struct entry *entry)
{
    const struct member member = folder->members[folder->next++];
    const size_t size = strlen(folder->path) + strlen(member.name) + 2;
    struct text path = text_in(allocate(size, 1), size);

    text_add(&path, folder->path);
    text_add(&path, *os_last_name(folder->path) ? "/" : "");
    text_add(&path, member.name);
    free(member.name);
    entry->path = path.data;
    entry->was_found = true;
    return member.is_folder;
}

static bool take_operand(struct walk *walk, struct entry *entry)
{
    struct os_facts facts;

    entry->path = duplicate_string(*walk->operands++);
    entry->was_found = false;
    os_use_slashes(entry->path);
    return walk->recurses && strcmp(entry->path, "-") != 0 &&
           os_look_at_path(entry->path, &facts) && facts.kind == OS_FOLDER;
}

enum taken walk_next(struct walk *walk, struct entry *entry)
{
    for (;;) {
        leave_finished_folders(walk);
        if (!walk->innermost && !*walk->operands)
            return TOOK_NOTHING;
        if (!(walk->innermost ? take_member(walk->innermost, entry) : take_operand(walk, entry)))
            break;
        entry->error = enter(walk, entry->path);
        if (entry->error) {
            entry->path = duplicate_string(entry->path);
            break;
        }
    }
    leave_finished_folders(walk);
    return walk->innermost || *walk->operands ? TOOK_ONE : TOOK_LAST;
}
