#include "provider/ciphers/asn1.h"

#include <openssl/evp.h>

#include "provider/legacy/legacy.h"

enum {
    DER_OCTET_STRING = 0x04,
    DER_SEQUENCE = 0x30,
    DER_HEADER = 2,
};

/* CMS passes the text in pieces, and a careless one overlooks an update or a final that fails. */
static bool would_lose_pieces(const struct provider *provider,
                              const struct cipher_algorithm *algorithm)
{
    const struct mode *mode = algorithm->mode;
    const bool pads = (mode->traits & SEINE_TRAIT_PADS) && !algorithm->primitive->hides_block;

    /* OpenSSL refuses the first two itself. A wrap refuses CMS's IV, and serves key agreement. */
    if (mode->evp_mode == EVP_CIPH_XTS_MODE || mode->evp_mode == EVP_CIPH_CCM_MODE ||
        mode->evp_mode == EVP_CIPH_WRAP_MODE || pads)
        return false;
    return (mode->traits & (SEINE_TRAIT_ONE_UPDATE | SEINE_TRAIT_WHOLE_BLOCKS)) &&
           (provider->has_careless_cms || mode->is_aead);
}

static bool would_go_unnamed(const struct provider *provider,
                             const struct cipher_algorithm *algorithm)
{
    return provider->has_careless_cms && !legacy_names_give_oid(provider, algorithm->name);
}

bool takes_over_asn1(const struct provider *provider, const struct cipher_algorithm *algorithm)
{
    /* A careless CMS also takes the empty IV that it wrote itself for an error. */
    return would_lose_pieces(provider, algorithm) || would_go_unnamed(provider, algorithm) ||
           (provider->has_careless_cms && algorithm->iv_length == 0);
}

/* PKCS#8 and PKCS#12 ask a decrypting context, and then pass the whole text but keep no tag. */
static int get_der(struct cipher *cipher, OSSL_PARAM *param)
{
    const struct cipher_algorithm *algorithm = cipher->algorithm;
    uint8_t der[DER_HEADER + LONGEST_DER_IV] = {DER_OCTET_STRING, (uint8_t)cipher->iv_length};

    if (would_go_unnamed(cipher->provider, algorithm))
        return FAIL(cipher->provider, UNFIT_FOR_FORMAT,
                    "OpenSSL knows no OID for %s; use TWOFISH-256-CBC, with legacy-names",
                    algorithm->name);
    if (algorithm->mode->is_aead || cipher->iv_length > LONGEST_DER_IV ||
        (cipher->encrypting && would_lose_pieces(cipher->provider, algorithm)))
        return FAIL(cipher->provider, UNFIT_FOR_FORMAT,
                    "what this format writes with %s cannot be opened; use TWOFISH-256-CBC",
                    algorithm->name);
    memcpy(der + DER_HEADER, cipher->iv, cipher->iv_length);
    return answer_octets(cipher->provider, param, der, DER_HEADER + cipher->iv_length);
}

int read_der_iv(const struct cipher *cipher, struct octets der, struct octets *iv)
{
    if (der.length <= DER_HEADER || der.data[0] != DER_OCTET_STRING || der.data[1] == 0 ||
        der.data[1] > min_size(LONGEST_DER_IV, der.length - DER_HEADER))
        return FAIL(cipher->provider, BAD_PARAMETER,
                    "the cipher's parameters must be an IV of 1 to %d bytes in an OCTET STRING",
                    LONGEST_DER_IV);
    *iv = (struct octets){der.data + DER_HEADER, der.data[1]};
    return 1;
}

static int set_der(struct cipher *cipher, const OSSL_PARAM *param)
{
    const struct mode *mode = cipher->algorithm->mode;
    const struct changes new_iv = {.iv = true};
    struct octets der, iv;

    if (cipher->iv_length == 0 || (mode->traits & SEINE_TRAIT_DEFAULT_IV))
        return 1;
    if (!read_octets(cipher->provider, param, &der))
        return 0;
    /* In GCM's form the tag's length follows the IV. CMS sets that with the tag. */
    if (mode->is_aead && der.length > DER_HEADER && der.data[0] == DER_SEQUENCE)
        der = (struct octets){der.data + DER_HEADER, der.length - DER_HEADER};
    if (!read_der_iv(cipher, der, &iv) ||
        !cipher_check_iv_range(cipher, iv.length, cipher->iv_length, cipher->iv_length) ||
        (mode->before_init && !mode->before_init(cipher, new_iv)) ||
        !cipher_set_iv(cipher, iv.data))
        return 0;
    if (mode->after_init)
        mode->after_init(cipher, new_iv);
    cipher->keystream = KEYSTREAM_FRESH;
    /* With an AEAD's key, CMS passes the IV that it would have read itself: an unfilled buffer. */
    cipher->ignores_next_iv = mode->is_aead && !cipher->encrypting;
    return 1;
}

const struct cipher_param asn1_params[] = {
    {ASN1_OLDER_PARAM, get_der, set_der},
    {ASN1_NEWER_PARAM, get_der, set_der},
    {.listing = OSSL_PARAM_END},
};
