#include "command/setup/includes.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "command/setup/config.h"
#include "command/setup/refuse.h"
#include "command/setup/text.h"

struct config_file {
    const char *path;
    struct os_facts facts;
    const struct config_file *includer, *read_before;
};

struct walk {
    FILE *stream; /* gathers, in expanded, all that OpenSSL would have read so far */
    char *expanded;
    size_t length;
    const struct config_file *last_read;
    const char *pragma_folder, *loop;
};

static void follow_text(struct walk *walk, const char *text, const struct config_file *file);

static const char *expanded_so_far(struct walk *walk)
{
    if (fflush(walk->stream) != 0 || ferror(walk->stream))
        refuse("out of memory");
    return walk->expanded;
}

static bool is_null_device(const struct os_facts *facts)
{
    struct os_facts null;
    return os_look_at_path("/dev/null", &null) && os_is_same_file(facts, &null);
}

static const char *describe_loop(const struct config_file *file)
{
    for (const struct config_file *outer = file->includer; outer; outer = outer->includer)
        if (os_is_same_file(&outer->facts, &file->facts))
            return text_format("%s includes itself, by an .include in %s of that file or its "
                               "folder; remove that line",
                               outer->path, file->includer->path);
    return NULL;
}

static bool was_read_before(const struct config_file *file)
{
    for (const struct config_file *other = file->read_before; other; other = other->read_before)
        if (os_is_same_file(&other->facts, &file->facts))
            return true;
    return false;
}

/* OpenSSL passes over what it cannot open, and so does this. */
static void follow_file(struct walk *walk, const char *path, const struct config_file *includer)
{
    struct config_file *file = keep_until_exit(malloc(sizeof *file));
    size_t length;

    *file =
        (struct config_file){.path = path, .includer = includer, .read_before = walk->last_read};
    if (!os_look_at_path(path, &file->facts) || file->facts.kind == OS_FOLDER ||
        is_null_device(&file->facts))
        return;
    if (file->facts.kind != OS_REGULAR)
        refuse("%s includes %s, which is not a regular file; remove that .include", includer->path,
               path);
    if (file->facts.size >= TEXT_READ_LIMIT)
        file_refuse_as_too_large(path);
    if (!walk->loop)
        walk->loop = describe_loop(file);
    /* Files that all include each other could otherwise be read in every order. */
    if (walk->loop && was_read_before(file))
        return;

    const int descriptor = os_open_to_read(path);
    if (descriptor < 0)
        return;
    const char *text = text_read(descriptor, &length);
    (void)os_close(descriptor);
    walk->last_read = file;
    if (text)
        follow_text(walk, text, file);
}

static int has_config_suffix(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return dot && dot != entry->d_name &&
           (strcasecmp(dot, ".cnf") == 0 || strcasecmp(dot, ".conf") == 0);
}

static void follow_include(struct walk *walk, const char *argument,
                           const struct config_file *includer)
{
    const CONF_VALUE *resolved = config_evaluate_after(expanded_so_far(walk), argument);
    const char *base = getenv("OPENSSL_CONF_INCLUDE");
    struct dirent **entries = NULL;

    if (!resolved) /* OpenSSL stops here too, and says why */
        return;
    if (!base)
        base = walk->pragma_folder;
    const char *path = resolved->value;
    if (base && path[0] != '/')
        path = text_format("%s/%s", base, path);

    const int count = scandir(path, &entries, has_config_suffix, NULL);
    if (count < 0) {
        follow_file(walk, path, includer);
        return;
    }
    for (int i = 0; i < count; i++) {
        follow_file(walk, text_format("%s/%s", path, entries[i]->d_name), includer);
        free(entries[i]);
    }
    free((void *)entries);
}

/* What follows "directive" or "directive =" at the start of the statement, or NULL. */
static const char *argument_of(const char *directive, const char *statement, const char *end)
{
    statement += strspn(statement, " \t");
    if (!text_starts_with(statement, directive))
        return NULL;

    const char *argument = statement + strlen(directive);
    const size_t separator = strspn(argument, " \t=");
    return separator > 0 ? text_between(argument + separator, end) : NULL;
}

static void note_pragma(struct walk *walk, const char *pragma)
{
    const char *colon = strchr(pragma, ':');
    if (colon && text_starts_with(pragma, "includedir"))
        walk->pragma_folder =
            text_trimmed_line(text_between(colon + 1, colon + strcspn(colon, "#")));
}

static void follow_text(struct walk *walk, const char *text, const struct config_file *file)
{
    for (const char *end; *text; text = end) {
        end = text_next_statement(text);
        const char *included = argument_of(".include", text, end);
        const char *pragma = argument_of(".pragma", text, end);

        if (pragma)
            note_pragma(walk, pragma);
        if (included)
            follow_include(walk, included, file);
        else
            (void)fwrite(text, 1, (size_t)(end - text), walk->stream);
    }
    (void)fputs("\n\n", walk->stream);
}

struct includes includes_follow(const struct file *file, const char *text)
{
    const struct config_file top = {.path = file->path, .facts = file->facts};
    const char *start = text_after_byte_order_mark(text);
    struct walk walk = {.last_read = &top};

    walk.stream = open_memstream(&walk.expanded, &walk.length);
    if (!walk.stream)
        refuse("out of memory");
    follow_text(&walk, start, &top);
    if (fclose(walk.stream) != 0)
        refuse("out of memory");

    const char *expanded = keep_until_exit(walk.expanded);
    return (struct includes){walk.loop, walk.loop ? expanded : text};
}
