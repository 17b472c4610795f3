#include "provider/legacy/timing.h"

#include <openssl/conf.h>
#include <openssl/err.h>
#include <string.h>
#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#define HAS_SINGLE_THREADED_FLAG
#endif

/* Where the C library does not tell, as musl does not, there may be. */
static bool may_have_other_threads(void)
{
#ifdef HAS_SINGLE_THREADED_FLAG
    return !__libc_single_threaded;
#else
    return true;
#endif
}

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
 * If the default file is the one now loading, OpenSSL marks it as loaded early, and other threads
 * stop waiting for the rest of it. If it is another, the default one starts to load, fails on the
 * lock that our caller holds, and is never tried again.
 */
bool default_context_allows_entering_now(void)
{
    return !may_have_other_threads() && default_file_has_setting();
}
