#include "provider/exit_guard.h"

#include <openssl/params.h>
#include <stdlib.h>

#include "os/host.h"
#include "os/thread.h"
#include "provider/dispatch.h"

static struct os_lock lock = OS_LOCK_INIT;
static struct provider *guarded;

static void hold_instances(void)
{
    os_lock(&lock);
    for (const struct provider *provider = guarded; provider; provider = provider->next_guarded)
        (void)provider->up_ref(provider->handle, 0);
    os_unlock(&lock);
}

static bool host_needs_guard(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in)
{
    OSSL_FUNC_core_get_params_fn *get_params = DISPATCH_FIND(in, CORE_GET_PARAMS, core_get_params);
    char *version = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_CORE_VERSION, &version, 0),
                           OSSL_PARAM_END};

    return get_params && get_params(handle, params) && version && strncmp(version, "3.", 2) == 0 &&
           strtoul(version + 2, NULL, 10) < 6;
}

void exit_guard_start(struct provider *provider, const OSSL_DISPATCH *in)
{
    static bool has_handler;

    provider->up_ref = DISPATCH_FIND(in, PROVIDER_UP_REF, provider_up_ref);
    if (!provider->up_ref || !host_needs_guard(provider->handle, in))
        return;
    /* The handler calls the host, which may be a plug-in that left without freeing its context. */
    os_keep_loaded(in);
    os_lock(&lock);
    has_handler = has_handler || os_at_exit(hold_instances);
    provider->next_guarded = guarded;
    guarded = provider;
    os_unlock(&lock);
}

void exit_guard_stop(const struct provider *provider)
{
    os_lock(&lock);
    struct provider **link = &guarded;
    while (*link && *link != provider)
        link = &(*link)->next_guarded;
    if (*link)
        *link = provider->next_guarded;
    os_unlock(&lock);
}
