#include "command/raw/context.h"

#include <openssl/core_names.h>
#include <seine.h>

#include "command/common/library.h"
#include "command/common/report.h"

EVP_CIPHER_CTX *new_raw_context(const struct raw_request *request)
{
    EVP_CIPHER_CTX *context = new_cipher_context(request->cipher.name, request->encrypting);
    size_t key_length = request->key.length, iv_length = request->iv.length;
    OSSL_PARAM params[7], *param = params;
    unsigned yes = 1;

    *param++ = OSSL_PARAM_construct_size_t(OSSL_CIPHER_PARAM_KEYLEN, &key_length);
    if (request->iv.data)
        *param++ = OSSL_PARAM_construct_size_t(OSSL_CIPHER_PARAM_IVLEN, &iv_length);
    if (request->iv.data && has_trait(&request->cipher, SEINE_TRAIT_DEFAULT_IV))
        *param++ = OSSL_PARAM_construct_uint(SEINE_PARAM_ANY_IV, &yes);
    if (request->tweak.data)
        *param++ = OSSL_PARAM_construct_octet_string(SEINE_PARAM_TWEAK, request->tweak.data,
                                                     request->tweak.length);
    if (has_trait(&request->cipher, SEINE_TRAIT_TAG_DECLARED))
        *param++ = OSSL_PARAM_construct_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, NULL,
                                                     request->tag_length);
    if (request->cts_mode)
        *param++ = OSSL_PARAM_construct_utf8_string(OSSL_CIPHER_PARAM_CTS_MODE,
                                                    (char *)request->cts_mode, 0);
    *param = OSSL_PARAM_construct_end();

    if (!EVP_CIPHER_CTX_set_params(context, params) ||
        !EVP_CipherInit_ex2(context, NULL, request->key.data, request->iv.data, -1, NULL))
        refuse(NULL, "%s", libcrypto_reason());
    if (has_trait(&request->cipher, SEINE_TRAIT_PADS))
        require(EVP_CIPHER_CTX_set_padding(context, 0));
    return context;
}
