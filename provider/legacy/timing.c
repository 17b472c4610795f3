#include "provider/legacy/timing.h"

#include <openssl/conf.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <string.h>

#include "os/host.h"

/* Not NCONF_get_string, whose error for each miss would push the caller's off the queue. */
static bool section_has_setting(const STACK_OF(CONF_VALUE) * section)
{
    for (int i = 0; i < sk_CONF_VALUE_num(section); i++)
        if (strcmp(sk_CONF_VALUE_value(section, i)->name, "legacy-names") == 0)
            return true;
    return false;
}

static bool default_file_has_setting(void)
{
    ERR_set_mark();
    char *path = CONF_get1_default_config_file();
    CONF *conf = NCONF_new(NULL);
    STACK_OF(OPENSSL_CSTRING) *sections = NULL;
    bool found = false;

    if (path && conf && NCONF_load(conf, path, NULL) > 0)
        sections = NCONF_get_section_names(conf);
    for (int i = 0; !found && i < sk_OPENSSL_CSTRING_num(sections); i++)
        found = section_has_setting(NCONF_get_section(conf, sk_OPENSSL_CSTRING_value(sections, i)));

    sk_OPENSSL_CSTRING_free(sections);
    NCONF_free(conf);
    OPENSSL_free(path);
    ERR_pop_to_mark();
    return found;
}

/*
 * When a program loads the default file by a call of its own, OpenSSL has yet to load it too, and
 * would ask for the lock that our caller holds. So this gives that load no file. It does nothing
 * if OpenSSL's own load is under way, or over.
 */
static bool forestall_second_load(void)
{
    OPENSSL_INIT_SETTINGS *settings = OPENSSL_INIT_new();
    bool ok = settings && OPENSSL_INIT_set_config_filename(settings, "");

    if (ok) {
        OPENSSL_INIT_set_config_file_flags(settings, CONF_MFLAGS_IGNORE_MISSING_FILE);
        ok = OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, settings);
    }
    OPENSSL_INIT_free(settings);
    return ok;
}

/*
 * If the default file is the one now loading, OpenSSL marks it as loaded early, and other threads
 * stop waiting for the rest of it. If it is another, the default one starts to load, fails on the
 * lock that our caller holds, and is never tried again.
 */
bool default_context_allows_entering_now(void)
{
    return !os_may_have_other_threads() && default_file_has_setting() &&
           (!os_relocking_may_hang() || forestall_second_load());
}
