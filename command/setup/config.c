#include "command/setup/config.h"

#include <openssl/err.h>
#include <stdlib.h>

#include "command/setup/refuse.h"
#include "command/setup/text.h"

const CONF *config_try_parse(const char *text, const char **problem)
{
    CONF *config = keep_until_exit(NCONF_new(NULL));
    BIO *source = keep_until_exit(BIO_new_mem_buf(text, -1));
    long line = 0;

    ERR_clear_error();
    if (NCONF_load_bio(config, source, &line) > 0)
        return config;

    const char *reason = ERR_reason_error_string(ERR_peek_last_error());
    *problem = text_format("%s at line %ld, counting the lines of included files",
                           reason ? reason : "an error", line);
    return NULL;
}

const CONF *config_parse(const char *text, const char *path)
{
    const char *problem = NULL;
    const CONF *config = config_try_parse(text, &problem);
    if (!config)
        refuse("OpenSSL cannot parse %s: %s", path, problem);
    return config;
}

const CONF_VALUE *config_evaluate_after(const char *text, const char *value)
{
    static const char name[] = "seine_setup_value";
    const char *ignored;
    const CONF *config =
        config_try_parse(text_format("%s\n\n%s = %s\n", text, name, value), &ignored);

    if (!config)
        return NULL;
    for (const char *const *section = config_sections(config); *section; section++)
        for (const CONF_VALUE *const *entry = config_entries(config, *section); *entry; entry++)
            if (text_equal((*entry)->name, name))
                return *entry;
    return NULL;
}

const char *const *config_sections(const CONF *config)
{
    STACK_OF(OPENSSL_CSTRING) *names = keep_until_exit(NCONF_get_section_names(config));
    const int count = sk_OPENSSL_CSTRING_num(names);
    const char **list = keep_until_exit(calloc((size_t)count + 1, sizeof(const char *)));

    for (int i = 0; i < count; i++)
        list[i] = sk_OPENSSL_CSTRING_value(names, i);
    return list;
}

const CONF_VALUE *const *config_entries(const CONF *config, const char *section)
{
    STACK_OF(CONF_VALUE) *entries = section ? NCONF_get_section(config, section) : NULL;
    const int count = entries ? sk_CONF_VALUE_num(entries) : 0;
    const CONF_VALUE **list =
        keep_until_exit(calloc((size_t)count + 1, sizeof(const CONF_VALUE *)));

    for (int i = 0; i < count; i++)
        list[i] = sk_CONF_VALUE_value(entries, i);
    return list;
}

bool config_has_section(const CONF *config, const char *section)
{
    return NCONF_get_section(config, section) != NULL;
}

const char *config_value(const CONF *config, const char *section, const char *name)
{
    STACK_OF(CONF_VALUE) *entries = section ? NCONF_get_section(config, section) : NULL;

    for (int i = 0; i < sk_CONF_VALUE_num(entries); i++)
        if (text_equal(sk_CONF_VALUE_value(entries, i)->name, name))
            return sk_CONF_VALUE_value(entries, i)->value;
    return NULL;
}
