#include "command/sealed/source.h"

#include "command/common/report.h"
#include "command/common/secret.h"
#include "command/sealed/key_text.h"
#include "command/sealed/password.h"
#include "os/terminal.h"

const char *source_file(const struct source *source)
{
    return source->key_file ? source->key_file : source->password_file;
}

void source_check(const struct source *source)
{
    if (source->key_file && source->password_file)
        refuse_usage("give %spassword-file or %skey-file, not both", source->prefix,
                     source->prefix);
    if (source->variable && source_file(source))
        refuse_usage("give %spassword-env or %s%s-file, not both", source->prefix, source->prefix,
                     source->key_file ? "key" : "password");
}

static struct bytes read_from(const struct source *source, struct input *file)
{
    if (source->password_file)
        return read_password(file, source->prefix);

    const struct bytes key = read_key(file);
    if (key.length < MIN_KEY_FILE)
        refuse(file->name,
               "a key file has at least %d bytes, not %zu; for a password use %spassword-file",
               MIN_KEY_FILE, key.length, source->prefix);
    return key;
}

struct bytes source_read(const struct source *source, const char *input)
{
    struct input file;

    if (source->variable)
        return read_password_variable(source->variable, source->prefix);
    if (source_file(source)) {
        open_secret(&file, source_file(source), (const char *const[]){input, NULL});
        const struct bytes secret = read_from(source, &file);
        input_close(&file);
        return secret;
    }
    const char *obstacle = os_obstacle_to_asking();
    if (obstacle)
        refuse(NULL, "%s; use %spassword-file or %skey-file", obstacle, source->prefix,
               source->prefix);
    return (struct bytes){0};
}

/* Returns the descriptor that the source names, if a regular file is behind it, or -1. */
static int regular_descriptor(const struct source *source)
{
    const char *path = source_file(source);
    struct os_facts facts;

    if (!path)
        return -1;
    const int file = strcmp(path, "-") == 0 ? OS_STANDARD_INPUT : os_descriptor_named(path);
    return file >= 0 && os_look_at_file(file, &facts) && facts.kind == OS_REGULAR ? file : -1;
}

/* After `4<&3` two numbers are one descriptor, which shows only in that both move together. */
static bool move_together(int first, int second)
{
    uint64_t start, before, after;

    if (first < 0 || second < 0 || !os_position(first, &start) || !os_position(second, &before) ||
        !os_seek(first, start + 1))
        return false;
    const bool has_moved = os_position(second, &after) && after != before;
    (void)os_seek(first, start);
    return has_moved;
}

void source_read_both(const struct source *first, const struct source *second, const char *input,
                      struct bytes *first_secret, struct bytes *second_secret)
{
    struct input file;

    /* Each opening of a regular file's descriptor would start at the same place. */
    if (move_together(regular_descriptor(first), regular_descriptor(second))) {
        open_secret(&file, source_file(first), (const char *const[]){input, NULL});
        *first_secret = read_from(first, &file);
        *second_secret = read_from(second, &file);
        input_close(&file);
        return;
    }
    *first_secret = source_read(first, input);
    /* Reading a variable removes it, yet one may give both, as when only the cost changes. */
    if (first->variable && second->variable && strcmp(first->variable, second->variable) == 0)
        *second_secret = (struct bytes){duplicate(first_secret->data, first_secret->length),
                                        first_secret->length};
    else
        *second_secret = source_read(second, input);
}

void source_check_new(const struct source *source, const struct bytes *secret)
{
    if (source->key_file && key_is_guessable_text(secret))
        refuse(source->key_file,
               "this is text, but not 256 bits or more in hex or base64, and %skey-file does not "
               "stretch it; make a key with seine keygen, or for a passphrase of one line use "
               "%spassword-file",
               source->prefix, source->prefix);
    if (source->password_file && bytes_start_with(secret, "-----BEGIN "))
        refuse(source->password_file,
               "only the first line is the password, and every such PEM file has the same one; "
               "make a key with seine keygen");
}
