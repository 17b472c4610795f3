/* OpenSSL reports a context's default properties to whoever registers as a child of it. */
#include "provider/legacy/fips_watch.h"

#include "os/thread.h"
#include "provider/config_rules.h"
#include "provider/dispatch.h"
#include "provider/provider.h"

static int properties_changed(const char *query, void *data)
{
    const struct fips_watch *watch = data;
    if (config_query_demands_fips(query))
        watch->notify(watch->listener);
    return 1;
}

static int ignore_provider(UNUSED const OSSL_CORE_HANDLE *provider, UNUSED void *data)
{
    return 1;
}

bool fips_watch_start(struct fips_watch *watch, const OSSL_CORE_HANDLE *handle,
                      const OSSL_DISPATCH *in, void (*notify)(void *listener), void *listener)
{
    /* OpenSSL 3.0 extends its list of children under a lock that only keeps writers out. */
    static struct os_lock one_at_a_time = OS_LOCK_INIT;
    OSSL_FUNC_provider_register_child_cb_fn *register_child =
        DISPATCH_FIND(in, PROVIDER_REGISTER_CHILD_CB, provider_register_child_cb);

    *watch = (struct fips_watch){.handle = handle, .notify = notify, .listener = listener};
    watch->deregister =
        DISPATCH_FIND(in, PROVIDER_DEREGISTER_CHILD_CB, provider_deregister_child_cb);
    if (!register_child || !watch->deregister)
        return false;

    os_lock(&one_at_a_time);
    const int registered =
        register_child(handle, ignore_provider, ignore_provider, properties_changed, watch);
    os_unlock(&one_at_a_time);
    return registered > 0;
}

void fips_watch_stop(const struct fips_watch *watch)
{
    watch->deregister(watch->handle);
}
