#include "tests/support/sample.h"

#include <stdlib.h>

void sample_init(struct sample *sample, const char *name)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, name, NULL);
    assert_non_null(cipher);
    const int mode = EVP_CIPHER_get_mode(cipher);
    const bool is_aead = EVP_CIPHER_get_flags(cipher) & EVP_CIPH_FLAG_AEAD_CIPHER;
    const bool steals = mode == EVP_CIPH_XTS_MODE || strstr(name, "-CTS");
    const bool in_blocks = !steals && (mode == EVP_CIPH_ECB_MODE || mode == EVP_CIPH_CBC_MODE);
    const bool is_threefish = strstr(name, "THREEFISH"), is_skein = strstr(name, "SKEIN");
    const bool is_gcm_siv = strstr(name, "GCM-SIV"), wraps = mode == EVP_CIPH_WRAP_MODE;
    const bool is_siv = strstr(name, "SIV") && !is_gcm_siv;
    const bool wraps_units = wraps && !strstr(name, "-PAD");
    const size_t bits = strtoul(strchr(name, '-') + 1, NULL, 10);
    const size_t block = is_threefish || is_skein ? bits / 8 : strstr(name, "TWINE") ? 8 : 16;
    const size_t iv_length = (size_t)EVP_CIPHER_get_iv_length(cipher);

    *sample = (struct sample){
        .message =
            {
                .name = name,
                .key = sample->key,
                .key_length = is_threefish && !strstr(name, "1024-512")
                                  ? block
                                  : (size_t)EVP_CIPHER_get_key_length(cipher),
                .iv = iv_length > 0 ? sample->iv : NULL,
                .iv_length = iv_length,
                .aad = sample->aad,
                .aad_length = is_aead ? 37 : 0,
                .tag_length = is_aead ? min_size(16, block) : 0,
                .padded = true,
            },
        .mode = mode,
        .block = block,
        .unit = (in_blocks && is_threefish) || strstr(name, "-LRW") ? block
                : wraps_units                                       ? 8
                                                                    : 1,
        .piece = is_threefish && (in_blocks || mode == EVP_CIPH_OCB_MODE) ? block : 1,
        .least = steals || wraps_units ? block : wraps,
        .takes_one_update = steals || wraps || is_gcm_siv || mode == EVP_CIPH_CCM_MODE || is_siv,
        .is_skein = is_skein,
        .is_siv = is_siv,
        .is_gcm_siv = is_gcm_siv,
        .wraps = wraps,
    };
    random_fill(sample->key, sizeof sample->key);
    random_fill(sample->iv, sizeof sample->iv);
    random_fill(sample->aad, sizeof sample->aad);
    EVP_CIPHER_free(cipher);
}

size_t sample_length(const struct sample *sample, size_t length)
{
    return length < sample->least ? sample->least : length - length % sample->unit;
}
