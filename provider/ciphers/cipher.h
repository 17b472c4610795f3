/*
 * The ciphers. An algorithm is a primitive in a mode. cipher.c keeps the key, the IV and their
 * lengths, and leaves the rest to those two. Functions that return int return 0 with an error
 * raised.
 */
#pragma once

#include "impl/modes/cbc.h"
#include "impl/modes/ccm.h"
#include "impl/modes/eax.h"
#include "impl/modes/gcm.h"
#include "impl/modes/ocb.h"
#include "impl/modes/siv.h"
#include "impl/twofish/twofish.h"
#include "provider/secret_key.h"
#include "provider/skein_job.h"

struct cipher;

/* What an init call brings. */
struct news {
    bool key, iv, direction;
};

/* The buffers of one update. */
struct transfer {
    uint8_t *out;
    size_t *written;
    size_t room;
    const uint8_t *in;
    size_t length;
};

/* Functions marked "?" may be NULL. */
struct primitive {
    enum block_cipher_id id; /* for a Skein stream, the Threefish of its size */
    /* Reports block size 1, because its true block would overflow stock callers' buffers. */
    bool hides_block;
    /* The lengths that `keylen` may ask for, or zeros if only the advertised one will do. */
    size_t least_key, most_key;
    /* Called once for each of a mode's keys. */
    int (*set_key)(struct cipher *cipher, size_t index, const uint8_t *key, size_t length);
    /* ? The primitive's own parameter. */
    const char *parameter;
    int (*set_parameter)(struct cipher *cipher, const OSSL_PARAM *param);
};

struct mode {
    unsigned evp_mode;
    bool is_aead, has_custom_iv, steals;
    bool reports_block; /* or else a block size of 1 */
    size_t keys;        /* block-cipher keys in the context: 0, 1 or 2 */

    /* ? Sets what is not zero in a new context. */
    void (*set_defaults)(struct cipher *cipher);
    /* ? Fails on a key that the mode cannot use. */
    int (*check_key)(struct cipher *cipher, const uint8_t *key);
    /* ? Fails on an `ivlen` that the mode cannot use. Without it, only the advertised one works. */
    int (*check_iv_length)(const struct cipher *cipher, size_t length);
    /* ? The first step of init: abandons whatever the news makes stale. */
    void (*rewind)(struct cipher *cipher, struct news news);
    /* ? The last step of init, with the new key and IV in place. */
    void (*load)(struct cipher *cipher, struct news news);
    /* ? Fails if the tweak may not change now. */
    int (*release_tweak)(struct cipher *cipher);

    int (*update)(struct cipher *cipher, const struct transfer *transfer);
    /* ? Has no input. */
    int (*finish)(struct cipher *cipher, const struct transfer *transfer);
    /* ? EVP_Cipher(), where that differs from update. */
    int (*one_shot)(struct cipher *cipher, const struct transfer *transfer);

    /* ? The mode's own parameters. Any other goes on to the cipher_..._common_param functions. */
    int (*get_param)(struct cipher *cipher, OSSL_PARAM *param);
    int (*set_param)(struct cipher *cipher, const OSSL_PARAM *param);
};

struct cipher_algorithm {
    const char *name;
    const struct mode *mode;
    const struct primitive *primitive;
    size_t key_length, iv_length;
};

/* Input that does not yet make a whole block, or a block held back because it may be padding. */
struct pending {
    uint8_t bytes[16];
    size_t length;
};

/* The state of every mode without authentication. */
struct plain_state {
    struct stream stream;
    struct pending pending;
    enum cts_variant cts_variant;
    bool cts_is_done;
    bool xts_keys_are_equal;
};

enum aead_phase {
    AEAD_FRESH,      /* the IV, once there is one, is unused */
    AEAD_HAS_LENGTH, /* CCM only */
    AEAD_IN_AAD,
    AEAD_IN_TEXT,
    AEAD_TEXT_ENDED, /* in a partial block, which only OCB minds */
    AEAD_DONE,
    AEAD_SPOILED, /* failed or abandoned */
};

struct aead_state {
    enum aead_phase phase;
    bool subkeys_are_current;
    /* The expected tag when decrypting, or the computed one when encrypting. */
    bool has_tag;
    uint8_t tag[MAX_BLOCK_BYTES];
    size_t tag_length;
    union {
        struct gcm gcm;
        struct eax eax;
        struct {
            struct ocb ocb;
            struct pending pending;
        };
        struct {
            struct ccm ccm;
            size_t text_length;
        };
        struct {
            struct siv siv;
            size_t strings;
            bool text_is_empty, repeats;
        };
    };
};

struct skein_stream_state {
    struct skein_job job;
    uint64_t offset;
};

struct cipher {
    const struct provider *provider;
    const struct cipher_algorithm *algorithm;
    bool encrypting, padding, has_key, has_iv;
    size_t key_length, iv_length;
    uint8_t iv[MAX_BLOCK_BYTES]; /* padded with zeros */
    struct owned_bytes long_iv;  /* an EAX nonce that does not fit in `iv` */

    bool has_variant; /* a Twofish family or a Threefish tweak */
    union {
        struct twofish_family family;
        uint8_t tweak[THREEFISH_TWEAK];
    };
    union {
        struct plain_state plain;
        struct aead_state aead;
        struct skein_stream_state skein;
    };
    struct block_key keys[];
};

extern const struct primitive twofish_primitive, twine_primitive, threefish256_primitive,
    threefish512_primitive, threefish1024_primitive, threefish1024_512_primitive,
    skein256_primitive, skein512_primitive, skein1024_primitive;

extern const struct mode ecb_mode, cbc_mode, cts_mode, cfb_mode, cfb8_mode, ofb_mode, ofb8_mode,
    ctr_mode, xts_mode, gcm_mode, eax_mode, ocb_mode, ccm_mode, siv_mode, skein_stream_mode;

static inline size_t primitive_block_size(const struct cipher_algorithm *algorithm)
{
    return block_ciphers[algorithm->primitive->id]->block_size;
}

static inline const uint8_t *cipher_iv(const struct cipher *cipher)
{
    return cipher->iv_length > sizeof cipher->iv ? cipher->long_iv.data : cipher->iv;
}

/* For the table. */
void *cipher_new(const struct provider *provider, const struct cipher_algorithm *algorithm);
int cipher_get_constants(const struct cipher_algorithm *algorithm, OSSL_PARAM params[]);
const OSSL_PARAM *cipher_gettable(const struct cipher_algorithm *algorithm);
const OSSL_PARAM *cipher_settable(const struct cipher_algorithm *algorithm);
OSSL_FUNC_cipher_gettable_params_fn cipher_gettable_constants;
OSSL_FUNC_cipher_freectx_fn cipher_free;
OSSL_FUNC_cipher_dupctx_fn cipher_dup;
OSSL_FUNC_cipher_encrypt_init_fn cipher_encrypt_init, cipher_decrypt_init;
OSSL_FUNC_cipher_update_fn cipher_update, cipher_one_shot;
OSSL_FUNC_cipher_final_fn cipher_final;
OSSL_FUNC_cipher_get_ctx_params_fn cipher_get_params;
OSSL_FUNC_cipher_set_ctx_params_fn cipher_set_params;
#ifdef OSSL_OP_SKEYMGMT
OSSL_FUNC_cipher_encrypt_skey_init_fn cipher_encrypt_skey_init, cipher_decrypt_skey_init;
#endif

/* For the modes. */
int cipher_set_key_length(struct cipher *cipher, size_t length);
int cipher_set_iv_length(struct cipher *cipher, size_t length);
int cipher_get_common_param(struct cipher *cipher, OSSL_PARAM *param);
int cipher_set_common_param(struct cipher *cipher, const OSSL_PARAM *param);
int cipher_check_iv_range(const struct cipher *cipher, size_t length, size_t least, size_t most);
int cipher_check_iv(const struct cipher *cipher);
