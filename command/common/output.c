#include "command/common/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "command/common/input.h"
#include "command/common/report.h"
#include "os/terminal.h"

enum {
    FLUSH_BYTES = 8 * 1024 * 1024,
    /* Leaves room for an ending within the 255 bytes that a name may have. */
    MAX_KEPT_STEM = 200,
    MAX_KEPT_ENDING = 32,
    /* rsync passes over a file whose size and time are as before, and FAT counts in 2 seconds. */
    REWRITE_SECONDS = 2,
};

static bool means_standard_stream(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

static const char *name_of(const char *path)
{
    return means_standard_stream(path) ? "standard output" : path;
}

static bool look_at_output(const char *path, struct os_facts *facts)
{
    return means_standard_stream(path) ? os_look_at_file(OS_STANDARD_OUTPUT, facts)
                                       : os_look_at_path(path, facts);
}

/* Some systems' disks differ from other devices only once they are open. */
static void look_closer(const char *path, struct os_facts *facts)
{
    const int file =
        facts->kind == OS_DEVICE && !means_standard_stream(path) ? os_open_to_read(path) : -1;

    if (file < 0)
        return;
    (void)os_look_at_file(file, facts);
    (void)os_close(file);
}

void output_protect(const char *path, const char *source, const char *role)
{
    struct os_facts to, from;

    if (!source || !look_at_input(source, &from) || !look_at_output(path, &to) ||
        memcmp(to.identity, from.identity, sizeof to.identity) != 0)
        return;
    look_closer(source, &from);
    look_closer(path, &to);
    /* One terminal or socket can be both the input and the output, and nothing is lost. */
    if (from.kind != OS_DEVICE && from.kind != OS_SOCKET && os_is_same_file(&to, &from))
        refuse(name_of(path), "this is also the %s; write to another file", role);
}

static _Noreturn void fail_to_write(const struct output *output)
{
    const char *advice = os_lacks_room(errno) ? "; make room, or write elsewhere"
                         : errno == EPIPE     ? "; the program that reads it stopped early"
                                              : "";
    fail(output->name, "cannot write: %s%s", os_error_text(errno), advice);
}

static _Noreturn void refuse_to_replace(const struct output *output)
{
    refuse(output->name, "the file exists%s",
           output->existing == EXISTING_NEEDS_FORCE
               ? "; add --force to replace it"
               : ", and this job never replaces one; choose another name");
}

static _Noreturn void fail_to_lock(const struct output *output)
{
    if (errno == EBUSY)
        fail(output->name, "the file is not replaced, since another program has held its folder's "
                           "lock for a minute; is a seine command stopped?");
    fail(output->name, "cannot lock the folder to replace the file: %s; write to another name",
         os_error_text(errno));
}

/* A symbolic link stays, and the file that it names is replaced or made. */
static int open_draft(struct output *output)
{
    char *target = os_follow_links(output->name);

    if (target && output->replaces &&
        ((!output->is_in_place && os_is_marked_to_stay(target)) || !os_can_replace(target)))
        fail(output->name, "cannot replace the file: %s; write to another name",
             errno == EBUSY ? "it is a mount point" : os_error_text(errno));
    if (target && output->replaces && !os_can_lock_folder_of(target))
        fail_to_lock(output);
    if (!target || !os_draft_open(&output->draft, target))
        fail_to_write(output);
    free(target);
    return output->draft.file;
}

/*
 * In `-o log >>log` the shell has already opened the file. A device is opened anew, since
 * /dev/null also stands in for a closed standard output.
 */
static bool is_standard_output(const struct os_facts *facts)
{
    struct os_facts standard;
    return facts->kind != OS_DEVICE && look_at_output(NULL, &standard) &&
           os_is_same_file(facts, &standard);
}

static int open_named(struct output *output)
{
    const char *path = output->name;
    struct os_facts link;

    if (os_descriptor_named(path) >= 0)
        return os_open_to_write(path);
    const bool exists = os_look_at_path(path, &output->old);
    if (!exists && (errno != ENOENT || *path == '\0'))
        return -1;
    if (exists && output->existing != EXISTING_ALWAYS_STAYS && is_standard_output(&output->old))
        return OS_STANDARD_OUTPUT;
    if (exists && output->old.kind != OS_REGULAR)
        return os_open_to_write(path);
    if (output->existing != EXISTING_IS_REPLACED && os_look_at_name(path, &link))
        refuse_to_replace(output);
    output->replaces = exists;
    return open_draft(output);
}

static void take_file(struct output *output, int file)
{
    if (file < 0 || !os_look_at_file(file, &output->facts) ||
        !os_prepare_to_write(file, &output->facts))
        fail_to_write(output);
    output->file = file;
    output->is_terminal = os_is_terminal(file);
}

void output_open(struct output *output, const char *path, enum existing existing)
{
    *output = (struct output){.name = name_of(path), .existing = existing};
    take_file(output, means_standard_stream(path) ? OS_STANDARD_OUTPUT : open_named(output));
}

void output_open_in_place(struct output *output, const char *path, const struct os_facts *facts)
{
    *output = (struct output){
        .name = path,
        .existing = EXISTING_IS_REPLACED,
        .replaces = true,
        .is_in_place = true,
        .old = *facts,
    };
    take_file(output, open_draft(output));
    if (os_draft_imitate(&output->draft, output->draft.target))
        return;
    if (os_lacks_room(errno))
        fail_to_write(output);
    refuse(path,
           "cannot keep the file's owner and permissions: %s; run this as its owner or as "
           "root, or write elsewhere with -o",
           os_error_text(errno));
}

void output_publish(struct output *output)
{
    if (output->replaces)
        (void)os_draft_imitate(&output->draft, output->draft.target);
    else if (output_is_provisional(output))
        os_draft_share(&output->draft);
}

void output_refuse_terminal(const struct output *output, const char *what)
{
    if (output->is_terminal)
        refuse(output->name, "%s is not written to a terminal; name a file with -o", what);
}

bool output_is_provisional(const struct output *output)
{
    return output->draft.target != NULL;
}

static bool look_at_folder_of(const char *path, struct os_facts *facts)
{
    const size_t size = strlen(path) + sizeof ".";
    struct text folder = text_in(allocate(size, 1), size);

    text_print(&folder, "%.*s.", (int)(os_last_name(path) - path), path);
    const bool is_known = os_look_at_path(folder.data, facts);
    free(folder.data);
    return is_known;
}

static bool are_one_name(const char *a, const char *b)
{
    struct os_facts folder_a, folder_b;

    return strcmp(os_last_name(a), os_last_name(b)) == 0 && look_at_folder_of(a, &folder_a) &&
           look_at_folder_of(b, &folder_b) && os_is_same_file(&folder_a, &folder_b);
}

bool output_has_draft_at(const struct output *output, const char *path)
{
    return output->draft.path && are_one_name(path, output->draft.path);
}

/* The replaced file's other hard links will keep their contents, so they are files of their own. */
bool output_is_at(const struct output *output, const char *path, const struct os_facts *facts)
{
    return os_is_same_file(facts, &output->facts) ||
           (output->replaces && os_is_same_file(facts, &output->old) &&
            (facts->hard_links == 1 || are_one_name(path, output->draft.target)));
}

void output_write(struct output *output, const void *data, size_t length)
{
    if (output->is_terminal && output->refuses_controls &&
        has_controls(&output->scan, data, length))
        refuse(output->name, "the text has control characters, which a terminal would obey; name "
                             "a file with -o, or add --force");
    if (!os_write(output->file, data, length))
        fail_to_write(output);
    /* Starts the disk now, so that little is left for the final sync to wait for. */
    output->written += length;
    if (output_is_provisional(output) && output->written - output->flushed >= FLUSH_BYTES) {
        os_start_sync(output->file, output->flushed, FLUSH_BYTES);
        output->flushed += FLUSH_BYTES;
    }
}

/* The name is TARGET.old, or else TARGET.old-2 and so on. */
static void keep_old_file(const struct output *output)
{
    const char *target = output->draft.target, *stem = os_last_name(target);
    const int folder_length = (int)(stem - target);
    const size_t size = strlen(target) + MAX_KEPT_ENDING;
    char *name = allocate(size, 1);

    for (unsigned number = 1;; number++) {
        struct text text = text_in(name, size);
        text_print(&text, "%.*s%s.old", folder_length, target,
                   strlen(stem) <= MAX_KEPT_STEM ? stem : "seine");
        if (number > 1)
            text_print(&text, "-%u", number);
        if (os_keep_as(target, name))
            break;
        if (errno != EEXIST)
            fail(output->name, "the input was an empty pipe, and the old file cannot be kept: %s",
                 os_error_text(errno));
    }
    complain(name, "the old file is kept under this name, since the input was an empty pipe; did "
                   "the program before this one fail?");
    free(name);
}

static bool is_unchanged(const char *path, const struct os_facts *old)
{
    struct os_facts now;

    return os_look_at_name(path, &now) && os_is_same_file(&now, old) && now.size == old->size &&
           now.hard_links == old->hard_links && now.written == old->written &&
           (old->touched == 0 || now.touched == old->touched);
}

/* The lock keeps one command from replacing a file between another's last look and its rename. */
static bool replace(struct output *output)
{
    const char *target = output->draft.target;
    struct os_facts now;

    if (!os_lock_folder_of(target))
        fail_to_lock(output);
    if (output->is_in_place && !is_unchanged(target, &output->old))
        fail(output->name, "the file changed meanwhile, so it is not replaced; try again when "
                           "nothing is writing to it");
    if (output->keeps_old_file && os_look_at_path(target, &now) && now.size > 0)
        keep_old_file(output);
    const bool is_placed = os_draft_place(&output->draft, true);
    os_unlock_folder();
    return is_placed;
}

/* A name that is still free needs no lock. */
static bool place(struct output *output)
{
    if (output->replaces)
        return replace(output);
    return os_draft_place(&output->draft, false) ||
           (errno == EEXIST && output->existing == EXISTING_IS_REPLACED && replace(output));
}

static void commit_draft(struct output *output)
{
    struct os_draft *draft = &output->draft;

    if (output->is_in_place && !os_draft_date_after(draft, draft->target, REWRITE_SECONDS) &&
        errno != ENOENT)
        complain(output->name, "cannot keep the file's age: %s", os_error_text(errno));
    if (!os_draft_close(draft))
        fail_to_write(output);
    if (!place(output)) {
        if (errno == EEXIST)
            refuse_to_replace(output);
        fail_to_write(output);
    }
    if (!os_draft_settle(draft))
        fail(output->name,
             "the new file is in place, but its folder cannot be synced: %s; a crash may undo "
             "this, so check the disk, and keep the input and any old secret",
             os_error_text(errno));
    os_draft_discard(draft);
}

void output_commit(struct output *output)
{
    if (output_is_provisional(output))
        commit_draft(output);
    /* close_standard_output() sees to standard output. */
    else if (output->file != OS_STANDARD_OUTPUT &&
             !(os_sync(output->file) && os_close(output->file)))
        fail_to_write(output);
}

void output_abandon(struct output *output)
{
    os_draft_discard(&output->draft);
}
