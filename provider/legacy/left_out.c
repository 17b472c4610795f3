/* Takes the place of this folder under -Dlegacy_names=false, which leaves only the public API. */
#include "provider/legacy/legacy.h"
#include "provider/legacy/report.h"

void legacy_names_start(struct provider *provider, UNUSED const OSSL_DISPATCH *in,
                        UNUSED OSSL_FUNC_provider_get_params_fn *get_params)
{
    if (provider->settings.legacy_names)
        report_in_build_info(provider,
                             (struct report){.reason = "this build leaves the feature out"});
}

void legacy_names_enter_deferred(UNUSED struct provider *provider)
{
}

void legacy_names_update_build_info(UNUSED struct provider *provider)
{
}

bool legacy_names_give_oid(UNUSED const struct provider *provider, UNUSED const char *name)
{
    return false;
}

void legacy_names_stop(UNUSED struct provider *provider)
{
}
