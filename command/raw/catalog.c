#include "command/raw/catalog.h"

#include <openssl/core_names.h>

#include "command/common/report.h"
#include "command/common/suggest.h"

static void ask(struct cipher_facts *facts, EVP_CIPHER *cipher)
{
    OSSL_PARAM params[] = {
        OSSL_PARAM_size_t(SEINE_PARAM_TRUE_KEY_LENGTH, &facts->key_length),
        OSSL_PARAM_size_t(SEINE_PARAM_MIN_KEY_LENGTH, &facts->min_key_length),
        OSSL_PARAM_size_t(SEINE_PARAM_MAX_KEY_LENGTH, &facts->max_key_length),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, &facts->iv_length),
        OSSL_PARAM_size_t(SEINE_PARAM_TRUE_BLOCK_SIZE, &facts->block_size),
        OSSL_PARAM_size_t(SEINE_PARAM_MAX_TAG_LENGTH, &facts->max_tag_length),
        OSSL_PARAM_uint(SEINE_PARAM_TRAITS, &facts->traits),
        OSSL_PARAM_END,
    };

    require(EVP_CIPHER_get_params(cipher, params) > 0);
    (void)snprintf(facts->name, sizeof facts->name, "%s", EVP_CIPHER_get0_name(cipher));
    facts->steals_ciphertext = OSSL_PARAM_locate_const(EVP_CIPHER_settable_ctx_params(cipher),
                                                       OSSL_CIPHER_PARAM_CTS_MODE) != NULL;
}

struct cipher_facts look_up_cipher(const char *name)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library(), name, SEINE_ONLY);
    struct cipher_facts facts = {0};

    if (cipher)
        ask(&facts, cipher);
    if (!cipher || has_trait(&facts, SEINE_TRAIT_KEY_READER)) {
        const struct names ciphers = library_names(CIPHERS);
        refuse_unknown_name("cipher", name, &ciphers);
    }
    EVP_CIPHER_free(cipher);
    return facts;
}
