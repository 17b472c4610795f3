/* Decides when the names enter the table and when they leave it. */
#include "provider/legacy/legacy.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/objects.h>
#include <stdatomic.h>

#include "os/thread.h"
#include "provider/dispatch.h"
#include "provider/legacy/catalog.h"
#include "provider/legacy/fips_watch.h"
#include "provider/legacy/host.h"
#include "provider/legacy/timing.h"

/* What one instance with the setting keeps. */
struct legacy_names {
    struct fips_watch watch;
    OSSL_FUNC_provider_get_params_fn *get_params;
    bool serves_default_context;
    bool has_seen_fips;
    bool ran_out_of_memory;
    atomic_bool is_deferred;
};

/* Guards the three below, each instance's flags and build info, and every call into a catalog. */
static struct os_lock lock = OS_LOCK_INIT;
static struct catalog *entered;
static const struct legacy_names *entered_by;
static struct report entered_report;

/* A configuration usually sets its properties after its providers, so this can follow enter(). */
static void withdraw_for_fips(void *instance)
{
    struct legacy_names *legacy = instance;

    os_lock(&lock);
    legacy->has_seen_fips = true;
    if (entered && (entered_by == legacy || legacy->serves_default_context)) {
        catalog_withdraw(entered);
        entered = NULL;
    }
    os_unlock(&lock);
}

static void enter(const struct provider *provider)
{
    struct legacy_names *legacy = provider->legacy;

    ERR_set_mark();
    /* This may load the default configuration, and so Seine again: it must precede the lock. */
    const bool process_demands_fips =
        EVP_default_properties_is_fips_enabled(OSSL_LIB_CTX_get0_global_default());

    os_lock(&lock);
    if (!entered && !process_demands_fips && !legacy->has_seen_fips) {
        entered = catalog_for(provider, legacy->get_params);
        entered_by = legacy;
        legacy->ran_out_of_memory = !entered;
        if (entered)
            entered_report = catalog_enter(entered);
    }
    os_unlock(&lock);
    ERR_pop_to_mark();
}

static bool is_in_default_context(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in)
{
    OSSL_FUNC_core_get_libctx_fn *get_context = DISPATCH_FIND(in, CORE_GET_LIBCTX, core_get_libctx);
    if (!get_context)
        return false;
    const void *context = get_context(handle);
    return !context || context == OSSL_LIB_CTX_get0_global_default();
}

/* Returns why the instance can have no names, or NULL. */
static const char *attach(struct provider *provider, const OSSL_DISPATCH *in,
                          OSSL_FUNC_provider_get_params_fn *get_params)
{
    const char *refusal = host_refusal();
    if (refusal)
        return refusal;
    struct legacy_names *legacy = OPENSSL_zalloc(sizeof *legacy);
    if (!legacy)
        return REASON_NO_MEMORY;
    legacy->get_params = get_params;
    legacy->serves_default_context = is_in_default_context(provider->handle, in);
    if (!fips_watch_start(&legacy->watch, provider->handle, in, withdraw_for_fips, legacy)) {
        OPENSSL_free(legacy);
        return "OpenSSL would not say whether FIPS is demanded";
    }
    provider->legacy = legacy;
    return NULL;
}

void legacy_names_start(struct provider *provider, const OSSL_DISPATCH *in,
                        OSSL_FUNC_provider_get_params_fn *get_params)
{
    if (!provider->settings.legacy_names)
        return;
    const char *refusal = attach(provider, in, get_params);
    if (refusal) {
        report_in_build_info(provider, (struct report){.reason = refusal});
        return;
    }

    /* The first query is always safe, but a program may list the table before it makes one. */
    if (provider->legacy->serves_default_context && !default_context_allows_entering_now())
        atomic_store(&provider->legacy->is_deferred, true);
    else
        enter(provider);
}

void legacy_names_enter_deferred(struct provider *provider)
{
    if (provider->legacy && atomic_load(&provider->legacy->is_deferred)) {
        enter(provider);
        atomic_store(&provider->legacy->is_deferred, false);
    }
}

void legacy_names_update_build_info(struct provider *provider)
{
    if (!provider->legacy)
        return;
    legacy_names_enter_deferred(provider);

    os_lock(&lock);
    const struct report none = {
        .reason = provider->legacy->ran_out_of_memory ? REASON_NO_MEMORY : "FIPS is demanded",
    };
    report_in_build_info(provider, entered ? entered_report : none);
    os_unlock(&lock);
}

bool legacy_names_give_oid(const struct provider *provider, const char *name)
{
    const EVP_CIPHER *in_table = (const EVP_CIPHER *)OBJ_NAME_get(name, OBJ_NAME_TYPE_CIPHER_METH);
    const bool is_catalogs = provider->settings.legacy_names && !provider->legacy;

    if (in_table)
        return EVP_CIPHER_get_type(in_table) != NID_undef;
    /* A catalog fetches its methods first, and then gives them the NIDs of the user's OIDs. */
    return is_catalogs && OBJ_length(OBJ_nid2obj(OBJ_sn2nid(name))) > 0;
}

void legacy_names_stop(struct provider *provider)
{
    if (!provider->legacy)
        return;
    fips_watch_stop(&provider->legacy->watch);
    os_lock(&lock);
    if (entered_by == provider->legacy)
        entered_by = NULL;
    os_unlock(&lock);
    OPENSSL_free(provider->legacy);
}
