/* A configuration as OpenSSL's parser sees it, with includes, variables and quoting resolved. */
#pragma once

#include <openssl/conf.h>
#include <stdbool.h>

/* A text that is safe to parse again, or to start OpenSSL with. */
struct parsed {
    const char *text;    /* a looping .include gives way to the settings that it adds */
    const CONF *config;  /* NULL if OpenSSL rejects the text */
    const char *problem; /* why it does */
    const char *loop;    /* the first such .include, in words; NULL if there is none */
};

/* Fails if an .include keeps the parser waiting, as one of a FIFO does. */
struct parsed config_try_parse(const char *text);

/* Also fails if OpenSSL rejects the text. */
struct parsed config_parse(const char *text, const char *name);

/* The section that a line after this text would fall in. */
const char *config_section_after(const char *text);

/* Both lists end with NULL. A section that is NULL or missing has no entries. */
const CONF_VALUE *const *config_entries(const CONF *config, const char *section);
const CONF_VALUE *const *config_all_entries(const CONF *config);

bool config_has_section(const CONF *config, const char *section);

/* Unlike NCONF_get_string, this does not fall back on the default section. */
const char *config_value(const CONF *config, const char *section, const char *name);

/* Whether this configuration gives the same value as an entry of another. */
bool config_agrees(const CONF *config, const CONF_VALUE *entry);

/* The entry as a message shows it. */
const char *config_quote(const CONF_VALUE *entry);
