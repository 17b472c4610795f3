#include "command/common/library.h"

#include <openssl/provider.h>

#include "command/common/report.h"

static OSSL_PROVIDER *standard;

void library_open(void)
{
    require(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL) && library_load());
    standard = OSSL_PROVIDER_load(library(), "default");
    require(standard);

    const char *problem = library_build_info();
    if (!library_settings_are_valid())
        refuse(NULL, "%s", is_printable(problem) ? problem : quoted(problem));
}

void library_close(void)
{
    OSSL_PROVIDER_unload(standard);
    library_unload();
}

EVP_CIPHER_CTX *new_cipher_context(const char *name, bool encrypting)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library(), name, SEINE_ONLY);
    EVP_CIPHER_CTX *result = EVP_CIPHER_CTX_new();

    require(cipher && result && EVP_CipherInit_ex2(result, cipher, NULL, NULL, encrypting, NULL));
    EVP_CIPHER_free(cipher);
    return result;
}
