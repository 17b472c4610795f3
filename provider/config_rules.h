/*
 * How the words of an OpenSSL configuration are read. seine-setup includes this too, so that it and
 * the module cannot disagree. Nothing here follows the locale: a Turkish one does not take I for i.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* The keys that Seine reads in its section. */
#define SETTING_CPU "cpu"
#define SETTING_CONSTANT_TIME "constant-time"
#define SETTING_LEGACY_NAMES "legacy-names"

/* The environment variables that stand beside the first two. */
#define VARIABLE_CPU "SEINE_CPU"
#define VARIABLE_CONSTANT_TIME "SEINE_CONSTANT_TIME"

enum config_boolean {
    CONFIG_NO,
    CONFIG_YES,
    CONFIG_NOT_BOOLEAN,
};

static inline char ascii_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool config_is_word(const char *value, const char *word)
{
    for (; *word; value++, word++)
        if (ascii_lower(*value) != ascii_lower(*word))
            return false;
    return *value == '\0';
}

/* Reads the value of one of Seine's own settings. NULL reads as no, whatever the default is. */
static inline enum config_boolean config_read_boolean(const char *value)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    if (!value)
        return CONFIG_NO;
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++)
        if (config_is_word(value, words[i]))
            return i % 2 == 1 ? CONFIG_YES : CONFIG_NO;
    return CONFIG_NOT_BOOLEAN;
}

/* Whether the text up to the next comma is that clause, whatever its case, spaces and quotes. */
static inline bool config_starts_with_clause(const char *query, const char *clause)
{
    for (; *query && *query != ','; query++)
        if (!strchr(" \t\"'", *query) && ascii_lower(*query) != *clause++)
            return false;
    return *clause == '\0';
}

/* Whether a property query, such as default_properties, admits only FIPS algorithms. */
static inline bool config_query_demands_fips(const char *query)
{
    static const char *const demands[] = {"fips", "fips=yes", "fips!=no", "provider=fips"};
    while (query) {
        for (size_t i = 0; i < sizeof demands / sizeof demands[0]; i++)
            if (config_starts_with_clause(query, demands[i]))
                return true;
        const char *comma = strchr(query, ',');
        query = comma ? comma + 1 : NULL;
    }
    return false;
}
