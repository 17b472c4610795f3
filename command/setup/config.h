/* A configuration as OpenSSL's own parser sees it, with includes, variables and quoting resolved.
 */
#ifndef SEINE_SETUP_CONFIG_H
#define SEINE_SETUP_CONFIG_H

#include <openssl/conf.h>
#include <stdbool.h>

/* Returns NULL, and says why in *problem, if OpenSSL rejects the text. */
const CONF *config_try_parse(const char *text, const char **problem);
const CONF *config_parse(const char *text, const char *path);

/*
 * What "NAME = value" would mean on a line after this text: the section that it falls in, and the
 * value with its variables and quotes resolved. NULL if OpenSSL would reject it.
 */
const CONF_VALUE *config_evaluate_after(const char *text, const char *value);

/* Both lists end with NULL. A section that is NULL or missing has no entries. */
const char *const *config_sections(const CONF *config);
const CONF_VALUE *const *config_entries(const CONF *config, const char *section);

bool config_has_section(const CONF *config, const char *section);

/* Unlike NCONF_get_string, this does not fall back on the default section. */
const char *config_value(const CONF *config, const char *section, const char *name);

#endif
