/* The name under which a program that has Seine built in finds its entry point. */
#include "library/include/seine.h"
#include "provider/provider.h"

int seine_provider_init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                        const OSSL_DISPATCH **out, void **instance)
{
    return start_provider(handle, in, out, instance);
}
