#include "command/setup/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "command/common/input.h"
#include "command/common/report.h"
#include "command/setup/lines.h"
#include "os/draft.h"
#include "os/process.h"

void file_require_size(const char *name, uint64_t size, uint64_t limit)
{
    if (size >= limit)
        fail(NULL, "%s is too large; the limit is %d MiB", name, FILE_LIMIT >> 20);
}

struct file file_read(const char *path)
{
    struct file file = {.path = realpath(path, NULL)};
    struct input input;

    if (!file.path || !os_look_at_path(file.path, &file.facts))
        fail(path, "%s", strerror(errno));
    file.name = shown(file.path);
    if (file.facts.kind != OS_REGULAR)
        fail(NULL, "%s is not a regular file; name one with --config", file.name);
    file_require_size(file.name, file.facts.size, FILE_LIMIT_WITH_BLOCK);

    uint8_t *bytes = allocate(FILE_LIMIT_WITH_BLOCK + 1, 1);
    (void)input_try_open_found(&input, file.path);
    const size_t length = input_read(&input, bytes, FILE_LIMIT_WITH_BLOCK);
    input_check(&input);
    input_close(&input);
    file.text = (const char *)bytes;
    if (strlen(file.text) != length)
        fail(NULL, "%s holds zero bytes, as UTF-16 does; OpenSSL needs ASCII or UTF-8", file.name);
    if (strchr(file.text, '\r') && !strchr(file.text, '\n'))
        fail(NULL, "the lines of %s end in CR alone; OpenSSL needs LF or CRLF", file.name);
    return file;
}

static const char *cannot_write(const char *path, const char *detail)
{
    return formatted("cannot write %s%s: %s%s", shown(path), detail, strerror(errno),
                     errno == EACCES ? "; try sudo" : "");
}

/* Returns what went wrong, or NULL. No .include reads a draft, whose name lacks .cnf. */
static const char *write_draft(struct os_draft *draft, const char *target, const char *text,
                               const char *model)
{
    if (!os_draft_open(draft, target))
        return cannot_write(formatted("beside %s", model), "");
    if (!os_write(draft->file, text, strlen(text)))
        return cannot_write(target, "");
    if (!os_draft_imitate(draft, model))
        return cannot_write(target,
                            os_lacks_room(errno) ? "" : " with the owner and mode that it needs");
    return os_draft_close(draft) ? NULL : cannot_write(target, "");
}

const char *file_replace(const struct file *file, const char *text)
{
    const char *backup = formatted("%s.seine-backup", file->path);
    const char *targets[] = {backup, file->path}, *texts[] = {file->text, text}, *problem = NULL;
    struct os_draft drafts[2] = {0};

    /* Some file systems have no locks. The comparison still catches nearly every race. */
    if (!os_lock_folder_of(file->path))
        fail(NULL, "cannot lock the folder of %s: %s", file->name,
             errno == EBUSY ? "another program has held it for a minute" : strerror(errno));
    if (!is_same(file_read(file->path).text, file->text))
        fail(NULL, "%s changed while it was being checked; run the command again", file->name);

    /* Both are written before either is placed, so a full disk does not cost the old backup. */
    os_hold_signals();
    for (size_t i = 0; i < 2 && !problem; i++)
        problem = write_draft(&drafts[i], targets[i], texts[i], file->path);
    for (size_t i = 0; i < 2 && !problem; i++)
        problem = os_draft_place(&drafts[i], true) ? NULL : cannot_write(targets[i], "");
    /* The change stands even if this fails, so it is no refusal. */
    if (!problem && !(os_draft_settle(&drafts[0]) && os_draft_settle(&drafts[1])))
        complain(file->path, "a crash may undo the change: %s", strerror(errno));
    for (size_t i = 0; i < 2; i++)
        os_draft_discard(&drafts[i]);
    os_release_signals();
    os_unlock_folder();
    if (problem)
        fail(NULL, "%s", problem);
    return backup;
}
