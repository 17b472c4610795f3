/* The name under which OpenSSL looks for the entry point of a loadable module. */
#include "os/host.h"
#include "provider/provider.h"

OS_EXPORTED int OSSL_provider_init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                                   const OSSL_DISPATCH **out, void **instance)
{
    return start_provider(handle, in, out, instance);
}
