/* Stock callers keep keys, IVs, blocks and digests in fixed arrays, sized by what is advertised. */
#include "tests/support/evp.h"

enum {
    MAX_KEY = 64,
    MAX_IV = 16,
    MAX_BLOCK = 16,
    MAX_DIGEST = 64,
};

static void ciphers_fit(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++) {
        EVP_CIPHER_CTX *context = new_cipher(*name, true);
        const EVP_CIPHER *cipher = EVP_CIPHER_CTX_get0_cipher(context);

        assert_in_range(EVP_CIPHER_get_key_length(cipher), 1, MAX_KEY);
        assert_in_range(EVP_CIPHER_get_iv_length(cipher), 0, MAX_IV);
        assert_in_range(EVP_CIPHER_get_block_size(cipher), 1, MAX_BLOCK);
        assert_int_equal(EVP_CIPHER_CTX_get_key_length(context), EVP_CIPHER_get_key_length(cipher));
        assert_in_range(EVP_CIPHER_CTX_get_iv_length(context), 0, MAX_IV);
        EVP_CIPHER_CTX_free(context);
    }
}

static void check_digest(const char *name, const OSSL_PARAM *params)
{
    static const uint8_t zeros[256];
    uint8_t out[MAX_DIGEST + sizeof zeros] = {0};
    EVP_MD_CTX *context = new_digest(name, params);

    assert_in_range(EVP_MD_get_size(EVP_MD_CTX_get0_md(context)), 1, MAX_DIGEST);
    assert_in_range(EVP_MD_CTX_get_size(context), 1, MAX_DIGEST);
    /* Without `xoflen` a plain final may refuse, but never writes more. */
    if (!EVP_DigestFinal_ex(context, out, NULL))
        expect_error("", "EVP_DigestFinalXOF");
    assert_memory_equal(out + MAX_DIGEST, zeros, sizeof zeros);
    EVP_MD_CTX_free(context);
}

static void digests_fit(void **state)
{
    for (const char *const *name = algorithm_names(OSSL_OP_DIGEST); *name; name++) {
        check_digest(*name, NULL);
        if (strstr(*name, "XOF"))
            check_digest(*name, PARAMS(NUMBER("outlen", 200)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ciphers_fit),
                                       cmocka_unit_test(digests_fit)};
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
