#include "command/setup/startup.h"

#include <string.h>

#include "command/common/report.h"
#include "command/setup/lines.h"
#include "command/setup/trial.h"
#include "provider/config_rules.h"

typedef bool entry_test(const CONF *config, const CONF_VALUE *entry);

const char *const startup_keys[] = {STARTUP_KEY, STARTUP_KEY_OF_NODE, NULL};

const char *startup_section(const CONF *config, const char *key)
{
    return config_value(config, "default", key);
}

bool startup_is_separate_for_node(const CONF *config)
{
    const char *section = startup_section(config, STARTUP_KEY_OF_NODE);
    return section && !is_same(section, startup_section(config, STARTUP_KEY));
}

void startup_require_sections(const CONF *config)
{
    for (const char *const *key = startup_keys; *key; key++) {
        const char *section = startup_section(config, *key);
        if (section && !config_has_section(config, section))
            fail(NULL, "%s names the section [%s], which is missing; add it, or remove that line",
                 *key, shown(section));
    }
}

bool startup_activates(const CONF *config, const char *section)
{
    const char *value = config_value(config, section, "activate");
    return value && (config_read_boolean(value) != CONFIG_NO || trial_host_activates_on(value));
}

/* OpenSSL ignores what follows the last dot, and takes any start of a module's name for it. */
static bool runs_module(const CONF_VALUE *step, const char *module)
{
    const char *dot = strrchr(step->name, '.');
    const char *name = dot ? between(step->name, dot) : step->name;
    return *name && starts_with(module, name);
}

/* Searches the sections that start-up hands to one of OpenSSL's configuration modules. */
static const CONF_VALUE *find_module_entry(const CONF *config, const char *key, const char *module,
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

static const char *quote_module_entry(const CONF *config, const char *module, entry_test *test)
{
    for (const char *const *key = startup_keys; *key; key++) {
        const CONF_VALUE *entry = find_module_entry(config, *key, module, test);
        if (entry)
            return config_quote(entry);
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

static bool names_seine(const CONF *config, const CONF_VALUE *entry)
{
    const char *module = config_value(config, entry->value, "module");
    return is_same(provider_name(config, entry), "seine") ||
           (module && strstr(formatted("/%s", module), "/" SEINE_MODULE_FILE));
}

static bool activates_seine(const CONF *config, const CONF_VALUE *entry)
{
    return names_seine(config, entry) && startup_activates(config, entry->value);
}

const char *startup_seine_section(const CONF *config, const char *key)
{
    const CONF_VALUE *entry = find_module_entry(config, key, "providers", activates_seine);
    if (!entry)
        entry = find_module_entry(config, key, "providers", names_seine);
    return entry ? entry->value : NULL;
}

bool startup_names_seine(const CONF *config)
{
    return quote_module_entry(config, "providers", names_seine) != NULL;
}

bool startup_activates_seine(const CONF *config)
{
    return quote_module_entry(config, "providers", activates_seine) != NULL;
}

bool startup_asks_for_legacy_names(const CONF *config)
{
    const char *section = startup_seine_section(config, STARTUP_KEY);
    return config_read_boolean(config_value(config, section, SETTING_LEGACY_NAMES)) == CONFIG_YES;
}

void startup_note_tables(const CONF *config)
{
    for (const char *const *key = startup_keys; *key; key++) {
        const char *section = startup_seine_section(config, *key);
        const char *value = config_value(config, section, SETTING_CONSTANT_TIME);
        if (value && config_read_boolean(value) == CONFIG_NO) {
            printf("Note: \"" SETTING_CONSTANT_TIME
                   " = %s\" in [%s] asks for Twofish's tables, whose "
                   "timing can give keys away\n",
                   value, shown(section));
            return;
        }
    }
}

static bool activates_fips(const CONF *config, const CONF_VALUE *entry)
{
    return is_same(provider_name(config, entry), "fips") && startup_activates(config, entry->value);
}

static bool requires_fips(const CONF *config, const CONF_VALUE *entry)
{
    (void)config;
    /* This key also takes a bare Y. */
    if (is_same(entry->name, "fips_mode"))
        return config_read_boolean(entry->value) == CONFIG_YES || config_is_word(entry->value, "y");
    return is_same(entry->name, "default_properties") && config_query_demands_fips(entry->value);
}

static bool activates_fips_unawares(const CONF *config, const CONF_VALUE *entry)
{
    return activates_fips(config, entry) &&
           config_read_boolean(config_value(config, entry->value, "activate")) == CONFIG_NO;
}

const char *startup_fips_demand(const CONF *config)
{
    const char *line = quote_module_entry(config, "alg_section", requires_fips);
    if (line)
        return line;
    line = quote_module_entry(config, "providers", activates_fips_unawares);
    if (line)
        return formatted("%s (this OpenSSL takes any value of \"activate\" for on)", line);
    return quote_module_entry(config, "providers", activates_fips);
}

/* OpenSSL's own generators depend on Seine too, if given one of its ciphers or digests. */
static bool names_seine_algorithm(const CONF *config, const CONF_VALUE *entry)
{
    static const char *const words[] = {
        "seine", "skein", "threefish", "twine", "twofish", "1.3.6.1.4.1.25258.3.3",
    };

    (void)config;
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++)
        if (strcasestr(entry->value, words[i]))
            return true;
    return false;
}

const char *startup_random_from_seine(const CONF *config)
{
    return quote_module_entry(config, "random", names_seine_algorithm);
}
