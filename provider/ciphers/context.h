/*
 * A cipher is a primitive in a mode. Its context keeps the key, the IV and their lengths, and
 * leaves the rest to those two. Each is a table of functions, and no caller asks which one it
 * holds. Functions that return int return 0 with an error raised.
 */
#pragma once

#include "impl/twofish/twofish.h"
#include "provider/memory.h"
#include "provider/params.h"

struct cipher;

/* What an init call changes. */
struct changes {
    bool key, iv, direction;
    bool ignored_iv; /* one was passed, but is not used */
};

/* The input and output of one update. */
struct buffers {
    uint8_t *out;
    size_t *written;
    size_t room;
    const uint8_t *in;
    size_t length;
};

/*
 * A row of a table that ends with an empty one. The tables both answer callers and make the lists
 * of what is gettable and settable. A row whose listing has no type is left off those lists.
 */
struct cipher_param {
    OSSL_PARAM listing;
    int (*get)(struct cipher *cipher, OSSL_PARAM *param);
    int (*set)(struct cipher *cipher, const OSSL_PARAM *param);
};

/* Members marked "?" may be NULL. */
struct primitive {
    enum block_cipher_id id; /* for a Skein stream, the Threefish of its size */
    /* Reports block size 1, because its true block would overflow stock callers' buffers. */
    bool hides_block;
    unsigned traits; /* SEINE_TRAIT_ bits */
    /* The lengths that `keylen` may ask for, or zeros if only the advertised one will do. */
    size_t least_key, most_key;
    /* For a small block: how many one key may encrypt where two equal ones leak. Or else 0. */
    uint64_t most_blocks;
    /* Fills one of the context's keys. */
    int (*set_key)(struct cipher *cipher, size_t index, const uint8_t *key, size_t length);
    const struct cipher_param *params; /* ? */
};

struct mode {
    unsigned evp_mode;
    unsigned traits;       /* SEINE_TRAIT_ bits */
    uint64_t longest_text; /* in bytes, or 0 for no limit */
    bool is_aead, has_custom_iv, steals;
    bool leaks_on_collision, spends_block_per_byte;
    bool reports_block;        /* or else a block size of 1 */
    bool ignores_empty_update; /* even before there is a key */
    size_t keys;               /* block-cipher keys in the context */
    size_t state_size;

    /* ? Sets what is not zero in a new context. */
    void (*set_defaults)(struct cipher *cipher);
    /* ? For a state that owns memory: called on a copy, and before freeing. */
    int (*unshare)(struct cipher *cipher);
    void (*clear)(struct cipher *cipher);

    /* ? The first step of init: abandons whatever the changes make stale. */
    int (*before_init)(struct cipher *cipher, struct changes changes);
    /* ? Fails on an `ivlen` that the mode cannot use. Without it, only the advertised one works. */
    int (*check_iv_length)(const struct cipher *cipher, size_t length);
    /* ? Fails on an IV that encryption may not use. Init asks, and so must the mode's update. */
    int (*check_encrypting_iv)(const struct cipher *cipher);
    /* ? Without it, all of the key goes to the primitive. */
    int (*set_key)(struct cipher *cipher, const uint8_t *key);
    /* ? The last step of init, with the new key and IV in place. */
    void (*after_init)(struct cipher *cipher, struct changes changes);
    /* ? Fails if the tweak may not change now. */
    int (*before_tweak)(struct cipher *cipher);

    /* These three are called only when there is a key. */
    int (*update)(struct cipher *cipher, const struct buffers *buffers);
    /* ? Ignores the input. */
    int (*finish)(struct cipher *cipher, const struct buffers *buffers);
    /* ? EVP_Cipher(), where that differs from update. */
    int (*one_shot)(struct cipher *cipher, const struct buffers *buffers);

    /* ? The mode's own parameters, which override those that it shares with its kind. */
    const struct cipher_param *params, *shared_params;
};

/* A row of table.def. */
struct cipher_algorithm {
    const char *name;
    const struct mode *mode;
    const struct primitive *primitive;
    size_t key_length, iv_length;
};

/* Whether text has been encrypted under the key and IV, and an init has since gone back. */
enum keystream_use {
    KEYSTREAM_FRESH,
    KEYSTREAM_USED,
    KEYSTREAM_REWOUND,
};

struct cipher {
    const struct provider *provider;
    const struct cipher_algorithm *algorithm;
    void *state; /* the mode's own, in the same allocation */
    bool encrypting, padding, has_key, has_iv;
    bool has_iv_length; /* the caller has stated it */
    bool has_family_or_tweak, ignores_next_iv, has_allowance;
    enum keystream_use keystream;
    uint64_t allowance; /* the bytes that the key may still encrypt */
    size_t key_length, iv_length;
    uint8_t iv[MAX_BLOCK_BYTES]; /* padded with zeros */
    struct owned_bytes long_iv;  /* an EAX nonce that does not fit in `iv` */

    union {
        struct twofish_family family;
        uint8_t tweak[THREEFISH_TWEAK];
    };
    struct block_key keys[];
};

static inline size_t primitive_block_size(const struct cipher_algorithm *algorithm)
{
    return block_ciphers[algorithm->primitive->id]->block_size;
}

static inline const uint8_t *cipher_iv(const struct cipher *cipher)
{
    return cipher->iv_length > sizeof cipher->iv ? cipher->long_iv.data : cipher->iv;
}

static inline int cipher_expand_key(struct cipher *cipher, size_t index, const uint8_t *key,
                                    size_t length)
{
    return cipher->algorithm->primitive->set_key(cipher, index, key, length);
}

void *cipher_new(const struct provider *provider, const struct cipher_algorithm *algorithm);
OSSL_FUNC_cipher_freectx_fn cipher_free;
OSSL_FUNC_cipher_dupctx_fn cipher_dup;

/* A change of length forgets the key, or the IV. */
int cipher_set_key_length(struct cipher *cipher, size_t length);
int cipher_set_iv_length(struct cipher *cipher, size_t length);

int cipher_set_iv(struct cipher *cipher, const uint8_t *iv);

/* A `set_key` for a mode whose key is two of the primitive's. */
int cipher_set_key_halves(struct cipher *cipher, const uint8_t *key);

int cipher_check_iv_range(const struct cipher *cipher, size_t length, size_t least, size_t most);
int cipher_check_iv(const struct cipher *cipher);

/*
 * Ends every call that reaches a mode, and returns `result`. So a mode need not wipe its own
 * variables and buffers, or what its kernels spill.
 */
ALWAYS_INLINE int cipher_leave(struct cipher *cipher, int result)
{
    size_t depth = SMALL_STACK;
    for (size_t i = 0; i < cipher->algorithm->mode->keys; i++) {
        const size_t used = block_stack_used(&cipher->keys[i]);
        depth = used > depth ? used : depth;
    }
    wipe_stack(depth);
    return result;
}
