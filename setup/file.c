#include "setup/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#include "setup/refuse.h"
#include "setup/text.h"

void file_refuse_as_too_large(const char *path)
{
    refuse("cannot read %s: %s; the limit is %d MiB", path, strerror(EFBIG), TEXT_FILE_LIMIT >> 20);
}

struct file file_read(const char *path)
{
    struct file file;
    size_t length;

    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0 || fstat(descriptor, &file.status) != 0)
        refuse("cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(file.status.st_mode))
        refuse("%s is not a regular file; name one with --config", path);
    file.text = text_read(descriptor, &length);
    if (!file.text && errno == EFBIG)
        file_refuse_as_too_large(path);
    char *real_path = file.text ? realpath(path, NULL) : NULL;
    if (!real_path)
        refuse("cannot read %s: %s", path, strerror(errno));
    file.path = keep_until_exit(real_path);
    (void)close(descriptor);

    if (strlen(file.text) != length)
        refuse("%s holds zero bytes, as UTF-16 does; OpenSSL needs ASCII or UTF-8", path);
    if (strchr(file.text, '\r') && !strchr(file.text, '\n'))
        refuse("the lines of %s end in CR alone; OpenSSL needs LF or CRLF", path);
    return file;
}

void file_require_replaceable(const struct file *file)
{
    if (file->status.st_nlink > 1)
        refuse("%s has other hard links, which would keep the old text; make them symbolic links",
               file->path);
}

static bool write_all(int descriptor, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        const ssize_t written = write(descriptor, text, left);
        if (written < 0)
            return false;
        text += written;
        left -= (size_t)written;
    }
    return true;
}

/* An access list or an SELinux label can decide whether a service may read the file. */
static bool copy_attributes(const char *from, int to)
{
#ifdef __linux__
    static char names[XATTR_LIST_MAX], value[XATTR_SIZE_MAX];
    const ssize_t length = listxattr(from, names, sizeof names);
    if (length < 0)
        return errno == ENOTSUP;

    (void)fremovexattr(to, "system.posix_acl_access"); /* inherited from the folder */
    for (const char *name = names; name < names + length; name += strlen(name) + 1) {
        /* These two vouch for the old contents. */
        if (text_equal(name, "security.ima") || text_equal(name, "security.evm"))
            continue;
        const ssize_t size = getxattr(from, name, value, sizeof value);
        if (size < 0 || fsetxattr(to, name, value, (size_t)size, 0) != 0)
            return false;
    }
#else
    (void)from, (void)to;
#endif
    return true;
}

static bool copy_permissions(const struct file *model, int to)
{
    return fchown(to, model->status.st_uid, model->status.st_gid) == 0 &&
           copy_attributes(model->path, to) &&
           fchmod(to, model->status.st_mode & ~(mode_t)S_IFMT) == 0;
}

/* A file's next text, which waits beside it to be renamed. */
struct draft {
    const char *target, *text;
    char *path; /* NULL while there is nothing to remove */
};

static const char *cannot_write(const char *path, const char *detail)
{
    return text_format("cannot write %s%s: %s%s", path, detail, strerror(errno),
                       errno == EACCES ? "; try sudo" : "");
}

/* These two return what went wrong, or NULL. */
static const char *write_draft(struct draft *draft, const struct file *model)
{
    /* The name must not end in .cnf, or an .include of the folder would read it. */
    char *path = keep_until_exit(strdup(text_format("%s.seine-XXXXXX", model->path)));
    const int descriptor = mkstemp(path);

    if (descriptor < 0)
        return cannot_write(text_format("beside %s", model->path), "");
    draft->path = path;
    if (!write_all(descriptor, draft->text))
        return cannot_write(draft->target, "");
    if (!copy_permissions(model, descriptor))
        return cannot_write(draft->target, errno == ENOSPC || errno == EDQUOT
                                               ? ""
                                               : " with the owner and mode that it needs");
    if (fsync(descriptor) != 0 || close(descriptor) != 0)
        return cannot_write(draft->target, "");
    return NULL;
}

static const char *rename_draft(struct draft *draft)
{
    if (rename(draft->path, draft->target) != 0)
        return cannot_write(draft->target, "");
    draft->path = NULL;
    return NULL;
}

/* All are written before any is renamed, so that a full disk does not cost the old backup. */
static void replace_from_drafts(struct draft drafts[], size_t count, const struct file *model)
{
    const char *problem = NULL;

    for (size_t i = 0; i < count && !problem; i++)
        problem = write_draft(&drafts[i], model);
    for (size_t i = 0; i < count && !problem; i++)
        problem = rename_draft(&drafts[i]);
    for (size_t i = 0; i < count; i++)
        if (drafts[i].path)
            (void)unlink(drafts[i].path);
    if (problem)
        refuse("%s", problem);
}

/* For while a temporary file has a name. Returns the mask to restore. */
static sigset_t hold_signals(void)
{
    sigset_t all, before;
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

const char *file_replace(const struct file *file, const char *text)
{
    const char *backup = text_format("%s.seine-backup", file->path);
    struct draft drafts[] = {{backup, file->text, NULL}, {file->path, text, NULL}};
    const int folder = open(dirname(keep_until_exit(strdup(file->path))), O_RDONLY | O_CLOEXEC);

    /* Some file systems have no locks. The comparison below still catches nearly every race. */
    if (folder >= 0)
        (void)flock(folder, LOCK_EX);
    if (!text_equal(file_read(file->path).text, file->text))
        refuse("%s changed while it was being checked; run the command again", file->path);

    const sigset_t usual_mask = hold_signals();
    replace_from_drafts(drafts, sizeof drafts / sizeof drafts[0], file);
    if (folder >= 0) {
        (void)fsync(folder);
        (void)close(folder);
    }
    (void)sigprocmask(SIG_SETMASK, &usual_mask, NULL);
    return backup;
}

/* With no name, not even SIGKILL leaves it behind. A chroot may lack /proc, and needs the name. */
static struct scratch_file create_scratch(const char *folder)
{
    char *name = keep_until_exit(strdup(text_format("%s/seine-setup-XXXXXX", folder)));
    const sigset_t usual_mask = hold_signals();
    const int descriptor = mkstemp(name);
    if (descriptor < 0)
        refuse("cannot write a trial file in %s: %s", folder, strerror(errno));

    const char *link = text_format("/proc/self/fd/%d", descriptor);
    const bool has_name = access(link, R_OK) != 0 || unlink(name) != 0;
    (void)sigprocmask(SIG_SETMASK, &usual_mask, NULL);
    return (struct scratch_file){has_name ? name : link, descriptor, has_name};
}

struct scratch_file file_write_scratch(const char *text)
{
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = "/tmp";

    const struct scratch_file scratch = create_scratch(folder);
    if (write_all(scratch.descriptor, text))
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
