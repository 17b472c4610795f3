#include "setup/startup.h"

#include <string.h>

#include "setup/refuse.h"
#include "setup/text.h"

typedef bool entry_test(const CONF *config, const CONF_VALUE *entry);

const char *const startup_keys[] = {"openssl_conf", "nodejs_conf", NULL};

const char *startup_section(const CONF *config, const char *key)
{
    return config_value(config, "default", key);
}

void startup_require_sections(const CONF *config)
{
    for (const char *const *key = startup_keys; *key; key++) {
        const char *section = startup_section(config, *key);
        if (section && !config_has_section(config, section))
            refuse("%s names the section [%s], which is missing; add it, or remove that line", *key,
                   section);
    }
}

/* OpenSSL ignores what follows the last dot, so a module can be named more than once. */
static bool runs_module(const CONF_VALUE *step, const char *module)
{
    const char *dot = strrchr(step->name, '.');
    return text_equal(dot ? text_between(step->name, dot) : step->name, module);
}

/* Searches the sections that start-up hands to one of OpenSSL's configuration modules. */
static const CONF_VALUE *find(const CONF *config, const char *key, const char *module,
                              entry_test *test)
{
    for (const CONF_VALUE *const *step = config_entries(config, startup_section(config, key));
         *step; step++) {
        if (!runs_module(*step, module))
            continue;
        for (const CONF_VALUE *const *entry = config_entries(config, (*step)->value); *entry;
             entry++)
            if (test(config, *entry))
                return *entry;
    }
    return NULL;
}

static const char *find_line(const CONF *config, const char *module, entry_test *test)
{
    for (const char *const *key = startup_keys; *key; key++) {
        const CONF_VALUE *entry = find(config, *key, module, test);
        if (entry)
            return text_format("\"%s = %s\" in [%s]", entry->name, entry->value, entry->section);
    }
    return NULL;
}

/* In a list of providers, it is what precedes the first dot that OpenSSL ignores. */
static const char *provider_name(const CONF *config, const CONF_VALUE *entry)
{
    const char *identity = config_value(config, entry->value, "identity");
    const char *dot = strchr(entry->name, '.');
    if (identity)
        return identity;
    return dot ? dot + 1 : entry->name;
}

static bool is_seine(const CONF *config, const CONF_VALUE *entry)
{
    const char *module = config_value(config, entry->value, "module");
    return text_equal(provider_name(config, entry), "seine") ||
           (module && strstr(text_format("/%s", module), "/seine.so"));
}

const char *startup_seine_section(const CONF *config, const char *key)
{
    const CONF_VALUE *entry = find(config, key, "providers", is_seine);
    return entry ? entry->value : NULL;
}

bool startup_names_seine(const CONF *config)
{
    return find_line(config, "providers", is_seine) != NULL;
}

/* The value of activate is not read, since OpenSSL 3.0 does not read it either. */
static bool activates_fips(const CONF *config, const CONF_VALUE *entry)
{
    return text_equal(provider_name(config, entry), "fips") &&
           config_value(config, entry->value, "activate");
}

static bool requires_fips(const CONF *config, const CONF_VALUE *entry)
{
    const char *value = text_folded(entry->value);
    const char *clauses = text_format(",%s,", value);

    (void)config;
    if (text_equal(entry->name, "fips_mode"))
        return value[0] == 'y' || value[0] == 't';
    return text_equal(entry->name, "default_properties") &&
           (strstr(clauses, ",fips,") || strstr(clauses, ",fips=yes,") ||
            strstr(clauses, ",fips!=no,") || strstr(clauses, ",provider=fips,"));
}

const char *startup_fips_demand(const CONF *config)
{
    const char *line = find_line(config, "alg_section", requires_fips);
    return line ? line : find_line(config, "providers", activates_fips);
}

/* OpenSSL's own generators depend on Seine too, if given one of its ciphers or digests. */
static bool mentions_seine(const CONF *config, const CONF_VALUE *entry)
{
    static const char *const words[] = {
        "seine", "skein", "threefish", "twine", "twofish", "1.3.6.1.4.1.25258.3.3",
    };
    const char *value = text_folded(entry->value);

    (void)config;
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++)
        if (strstr(value, words[i]))
            return true;
    return false;
}

const char *startup_random_from_seine(const CONF *config)
{
    return find_line(config, "random", mentions_seine);
}
