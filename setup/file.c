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
    char *real_path = file.text ? realpath(path, NULL) : NULL;
    if (!real_path)
        refuse("cannot read %s: %s", path, strerror(errno));
    file.path = keep(real_path);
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

static void write_atomically(const char *path, const char *text, const struct file *model)
{
    /* The name must not end in .cnf, or an .include of the folder would read it. */
    char *draft = keep(strdup(text_format("%s.seine-XXXXXX", model->path)));
    const int descriptor = mkstemp(draft);
    if (descriptor < 0)
        refuse("cannot write beside %s: %s%s", model->path, strerror(errno),
               errno == EACCES ? "; try sudo" : "");

    if (!write_all(descriptor, text) ||
        fchown(descriptor, model->status.st_uid, model->status.st_gid) != 0 ||
        !copy_attributes(model->path, descriptor) ||
        fchmod(descriptor, model->status.st_mode & ~(mode_t)S_IFMT) != 0 ||
        fsync(descriptor) != 0 || close(descriptor) != 0 || rename(draft, path) != 0) {
        const int cause = errno;
        (void)unlink(draft);
        refuse("cannot write %s with the owner and mode that it needs: %s", path, strerror(cause));
    }
}

const char *file_replace(const struct file *file, const char *text)
{
    const char *backup = text_format("%s.seine-backup", file->path);
    const int folder = open(dirname(keep(strdup(file->path))), O_RDONLY | O_CLOEXEC);
    sigset_t all, before;

    /* Some file systems have no locks. The comparison below still catches nearly every race. */
    if (folder >= 0)
        (void)flock(folder, LOCK_EX);
    if (!text_equal(file_read(file->path).text, file->text))
        refuse("%s changed while it was being checked; run the command again", file->path);

    /* An interruption would leave a draft behind. */
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_BLOCK, &all, &before);
    write_atomically(backup, file->text, file);
    write_atomically(file->path, text, file);
    if (folder >= 0) {
        (void)fsync(folder);
        (void)close(folder);
    }
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    return backup;
}

const char *file_write_scratch(const char *text)
{
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = "/tmp";

    char *path = keep(strdup(text_format("%s/seine-setup-XXXXXX", folder)));
    const int descriptor = mkstemp(path);
    if (descriptor >= 0 && write_all(descriptor, text) && close(descriptor) == 0)
        return path;

    const int cause = errno;
    if (descriptor >= 0)
        (void)unlink(path);
    refuse("cannot write a trial file in %s: %s", folder, strerror(cause));
}
