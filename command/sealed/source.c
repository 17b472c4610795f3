#include "command/sealed/source.h"

#include "command/common/report.h"
#include "command/common/secret.h"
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

struct bytes source_read(const struct source *source, const char *input)
{
    const char *const inputs[] = {input, NULL};

    if (source->password_file)
        return read_password_file(source->password_file, inputs);
    if (source->variable)
        return read_password_variable(source->variable);
    if (source->key_file) {
        const struct bytes key = read_key_file(source->key_file, inputs);
        if (key.length < MIN_KEY_FILE)
            refuse(source->key_file,
                   "a key file has at least %d bytes, not %zu; for a password use %spassword-file",
                   MIN_KEY_FILE, key.length, source->prefix);
        return key;
    }
    if (!os_can_ask())
        refuse(NULL,
               "there is no terminal to ask for a password on; use %spassword-file or %skey-file",
               source->prefix, source->prefix);
    return (struct bytes){0};
}
