#include "command/setup/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/setup/refuse.h"
#include "command/setup/text.h"
#include "os/draft.h"
#include "os/process.h"

void file_refuse_as_too_large(const char *path)
{
    refuse("cannot read %s: %s; the limit is %d MiB", path, strerror(EFBIG), TEXT_FILE_LIMIT >> 20);
}

struct file file_read(const char *path)
{
    struct file file;
    size_t length;

    if (!os_look_at_path(path, &file.facts))
        refuse("cannot read %s: %s", path, strerror(errno));
    if (file.facts.kind != OS_REGULAR)
        refuse("%s is not a regular file; name one with --config", path);
    char *real_path = realpath(path, NULL);
    const int descriptor = real_path ? os_open_found(real_path) : -1;
    file.text = descriptor < 0 ? NULL : text_read(descriptor, &length);
    if (!file.text && errno == EFBIG)
        file_refuse_as_too_large(path);
    if (!file.text)
        refuse("cannot read %s: %s", path, strerror(errno));
    file.path = keep_until_exit(real_path);
    (void)os_close(descriptor);

    if (strlen(file.text) != length)
        refuse("%s holds zero bytes, as UTF-16 does; OpenSSL needs ASCII or UTF-8", path);
    if (strchr(file.text, '\r') && !strchr(file.text, '\n'))
        refuse("the lines of %s end in CR alone; OpenSSL needs LF or CRLF", path);
    return file;
}

void file_require_replaceable(const struct file *file)
{
    if (file->facts.hard_links > 1)
        refuse("%s has other hard links, which would keep the old text; make them symbolic links",
               file->path);
}

static const char *cannot_write(const char *path, const char *detail)
{
    return text_format("cannot write %s%s: %s%s", path, detail, strerror(errno),
                       errno == EACCES ? "; try sudo" : "");
}

/* Returns what went wrong, or NULL. A draft's name does not end in .cnf, so no .include reads it.
 */
static const char *write_draft(struct os_draft *draft, const char *target, const char *text,
                               const char *model)
{
    if (!os_draft_open(draft, target))
        return cannot_write(text_format("beside %s", model), "");
    if (!os_write(draft->file, text, strlen(text)))
        return cannot_write(target, "");
    if (!os_draft_imitate(draft, model))
        return cannot_write(target,
                            os_lacks_room(errno) ? "" : " with the owner and mode that it needs");
    return os_draft_close(draft) ? NULL : cannot_write(target, "");
}

const char *file_replace(const struct file *file, const char *text)
{
    const char *backup = text_format("%s.seine-backup", file->path);
    const char *targets[] = {backup, file->path}, *texts[] = {file->text, text}, *problem = NULL;
    struct os_draft drafts[2] = {0};

    /* Some file systems have no locks. The comparison still catches nearly every race. */
    const int lock = os_lock_folder_of(file->path);
    if (!text_equal(file_read(file->path).text, file->text))
        refuse("%s changed while it was being checked; run the command again", file->path);

    /* Both are written before either is placed, so a full disk does not cost the old backup. */
    os_hold_signals();
    for (size_t i = 0; i < 2 && !problem; i++)
        problem = write_draft(&drafts[i], targets[i], texts[i], file->path);
    for (size_t i = 0; i < 2 && !problem; i++)
        problem = os_draft_place(&drafts[i], true) ? NULL : cannot_write(targets[i], "");
    for (size_t i = 0; i < 2; i++)
        os_draft_discard(&drafts[i]);
    os_release_signals();
    os_unlock_folder(lock);
    if (problem)
        refuse("%s", problem);
    return backup;
}

/* With no name, not even SIGKILL leaves it behind. Without /proc, it needs the name. */
static struct scratch_file create_scratch(const char *folder)
{
    char *name = keep_until_exit(strdup(text_format("%s/seine-setup-XXXXXX", folder)));
    os_hold_signals();
    const int descriptor = mkstemp(name);
    if (descriptor < 0)
        refuse("cannot write a trial file in %s: %s", folder, strerror(errno));

    const char *link = text_format("/proc/self/fd/%d", descriptor);
    const bool has_name = access(link, R_OK) != 0 || unlink(name) != 0;
    os_release_signals();
    return (struct scratch_file){has_name ? name : link, descriptor, has_name};
}

struct scratch_file file_write_scratch(const char *text)
{
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = "/tmp";

    const struct scratch_file scratch = create_scratch(folder);
    if (os_write(scratch.descriptor, text, strlen(text)))
        return scratch;

    const int cause = errno;
    file_remove_scratch(&scratch);
    refuse("cannot write a trial file in %s: %s", folder, strerror(cause));
}

void file_remove_scratch(const struct scratch_file *scratch)
{
    if (scratch->has_name)
        (void)unlink(scratch->path);
    (void)close(scratch->descriptor);
}
