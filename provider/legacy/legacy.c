/* Decides when the names enter the table and when they leave it. */
#include "provider/legacy/legacy.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <pthread.h>
#include <stdatomic.h>

#include "provider/legacy/catalog.h"
#include "provider/legacy/fips_watch.h"
#include "provider/legacy/timing.h"

/* What one instance with the setting keeps. */
struct legacy_names {
    struct fips_watch watch;
    bool serves_default_context;
    bool has_seen_fips;
    atomic_bool is_put_off;
};

/* Guards the two below, has_seen_fips, and every call into a catalog. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct catalog *entered;
static const struct legacy_names *entered_by;

/* A configuration usually sets its properties after its providers, so this can follow enter(). */
static void leave_for_fips(void *instance)
{
    struct legacy_names *legacy = instance;

    pthread_mutex_lock(&lock);
    legacy->has_seen_fips = true;
    if (entered && (entered_by == legacy || legacy->serves_default_context)) {
        catalog_withdraw(entered);
        entered = NULL;
    }
    pthread_mutex_unlock(&lock);
}

static void enter(const struct provider *provider)
{
    ERR_set_mark();
    /* This may load the default configuration, and so Seine again: it must precede the lock. */
    const bool process_demands_fips =
        EVP_default_properties_is_fips_enabled(OSSL_LIB_CTX_get0_global_default());

    pthread_mutex_lock(&lock);
    if (!entered && !process_demands_fips && !provider->legacy->has_seen_fips) {
        entered = catalog_enter(provider);
        entered_by = provider->legacy;
    }
    pthread_mutex_unlock(&lock);
    ERR_pop_to_mark();
}

static bool is_in_default_context(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in)
{
    for (; in->function_id != 0; in++) {
        if (in->function_id == OSSL_FUNC_CORE_GET_LIBCTX) {
            const void *context = OSSL_FUNC_core_get_libctx(in)(handle);
            return !context || context == OSSL_LIB_CTX_get0_global_default();
        }
    }
    return false;
}

void legacy_names_start(struct provider *provider, const OSSL_DISPATCH *in)
{
    if (!provider->settings.legacy_names)
        return;
    struct legacy_names *legacy = OPENSSL_zalloc(sizeof *legacy);
    if (!legacy)
        return;
    legacy->serves_default_context = is_in_default_context(provider->handle, in);
    if (!fips_watch_start(&legacy->watch, provider->handle, in, leave_for_fips, legacy)) {
        OPENSSL_free(legacy);
        return;
    }
    provider->legacy = legacy;

    /* The first query is always safe, but a program may list the table before it makes one. */
    if (legacy->serves_default_context && !default_context_allows_entering_now())
        atomic_store(&legacy->is_put_off, true);
    else
        enter(provider);
}

void legacy_names_catch_up(struct provider *provider)
{
    if (provider->legacy && atomic_load(&provider->legacy->is_put_off)) {
        enter(provider);
        atomic_store(&provider->legacy->is_put_off, false);
    }
}

void legacy_names_stop(struct provider *provider)
{
    if (!provider->legacy)
        return;
    fips_watch_stop(&provider->legacy->watch);
    pthread_mutex_lock(&lock);
    if (entered_by == provider->legacy)
        entered_by = NULL;
    pthread_mutex_unlock(&lock);
    OPENSSL_free(provider->legacy);
}
