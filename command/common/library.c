#include "command/common/library.h"

#include <openssl/provider.h>

#include "command/common/report.h"

static OSSL_PROVIDER *standard;

void library_open(void)
{
    require(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    const enum reason reason = library_load();
    const char *problem = library_build_info();

    if (reason == BAD_SETTING)
        refuse(NULL, "%s", is_printable(problem) ? problem : quoted(problem));
    standard = reason ? NULL : OSSL_PROVIDER_load(library(), "default");
    require(standard);
}

void library_close(void)
{
    OSSL_PROVIDER_unload(standard);
    library_unload();
}
