/*
 * Seine built into a program, which then needs no module and no configuration:
 *
 *     OSSL_LIB_CTX *library = OSSL_LIB_CTX_new();
 *     OSSL_PROVIDER_add_builtin(library, "seine", seine_provider_init);
 *     OSSL_PROVIDER_load(library, "seine");
 *     OSSL_PROVIDER_load(library, "default");
 *     EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, "TWOFISH-256-OCB", NULL);
 *
 * Build with `pkg-config --cflags --libs seine`. All else goes through OpenSSL's EVP calls, and
 * provider-seine(7) describes the algorithms and their parameters.
 */
#ifndef SEINE_H
#define SEINE_H

#include <openssl/core.h>

#define SEINE_VERSION "2.0.0"

/* From OSSL_PROVIDER_get_params. A text is a UTF-8 pointer. The last three need legacy-names. */
#define SEINE_PARAM_BAD_SETTING "bad-setting"              /* text, empty if all are good */
#define SEINE_PARAM_NAMES_ENTERED "legacy-names-entered"   /* a count */
#define SEINE_PARAM_NAMES_COMPLETE "legacy-names-complete" /* 1 if none is missing */
#define SEINE_PARAM_NAMES_REPORT "legacy-names-report"     /* text, with why any are missing */

/* Parameters of the ciphers. */
#define SEINE_PARAM_FAMILY_KEY "family-key" /* Twofish: 32 octets, before the key */
#define SEINE_PARAM_TWEAK "tweak"           /* Threefish, its CMAC too: 16 octets */
#define SEINE_PARAM_OFFSET "offset"         /* Skein streams: a position in bytes */
#define SEINE_PARAM_ANY_IV "any-iv"         /* key wrap: 1 before an IV that is not the RFC's */

/* What a cipher is, beyond what it advertises: unsigned numbers, from EVP_CIPHER_get_params. */
#define SEINE_PARAM_TRUE_BLOCK_SIZE "true-blocksize"
#define SEINE_PARAM_TRUE_KEY_LENGTH "true-keylen" /* the usual one, to pass as keylen */
#define SEINE_PARAM_MIN_KEY_LENGTH "min-keylen"
#define SEINE_PARAM_MAX_KEY_LENGTH "max-keylen"
#define SEINE_PARAM_MAX_TAG_LENGTH "max-taglen"   /* 0 if it has no tag */
#define SEINE_PARAM_MAX_ENCRYPTED "max-encrypted" /* bytes under one key, or 2^64 - 1 */
#define SEINE_PARAM_TRAITS "traits"               /* the bits below */
/* From EVP_CIPHER_CTX_get_params, since it follows the context. Without a limit, 2^64 - 1. */
#define SEINE_PARAM_MAX_TEXT_LENGTH "max-textlen"

/* A later release may add traits. */
enum {
    SEINE_TRAIT_WHOLE_BLOCKS = 1 << 0,      /* the text, with any padding, is whole true blocks */
    SEINE_TRAIT_PADS = 1 << 1,              /* the text is usually padded to make it so */
    SEINE_TRAIT_ONE_UPDATE = 1 << 2,        /* all of the text goes in one update */
    SEINE_TRAIT_DEFAULT_IV = 1 << 3,        /* the IV may be left out */
    SEINE_TRAIT_TAG_CUT = 1 << 4,           /* a shorter tag is the start of the longest */
    SEINE_TRAIT_TAG_DECLARED = 1 << 5,      /* the tag's length is an input, set before the data */
    SEINE_TRAIT_TAG_FIXED = 1 << 6,         /* the tag has one length */
    SEINE_TRAIT_TAG_LEADS = 1 << 7,         /* the tag is stored before the text, not after it */
    SEINE_TRAIT_TEXT_DECLARED = 1 << 8,     /* an update without buffers first gives the length */
    SEINE_TRAIT_AAD_LIST = 1 << 9,          /* each update of associated data is its own string */
    SEINE_TRAIT_SECTORS = 1 << 10,          /* disks use it, with an IV for each sector */
    SEINE_TRAIT_IV_COUNTS_BLOCKS = 1 << 11, /* the IV is the number of the first block */
    SEINE_TRAIT_TWEAK = 1 << 12,            /* it takes SEINE_PARAM_TWEAK */
    SEINE_TRAIT_ZERO_PADDED_KEY = 1 << 13,  /* its paper pads a short key with zeros; Seine won't */
    SEINE_TRAIT_KEY_READER = 1 << 14,       /* it only reads key files, and is no general cipher */
};

/* Skein's optional arguments: octets, before the data. The streams take the first. */
#define SEINE_PARAM_CUSTOM "custom"
#define SEINE_PARAM_PUBLIC_KEY "public-key"
#define SEINE_PARAM_KEY_ID "key-id"
#define SEINE_PARAM_NONCE "nonce"

/* The shape of a Skein tree: all three numbers or none, before the data. */
#define SEINE_PARAM_TREE_LEAF "tree-leaf"
#define SEINE_PARAM_TREE_FANOUT "tree-fanout"
#define SEINE_PARAM_TREE_HEIGHT "tree-height"

/* The shape of the TREE digests. */
enum {
    SEINE_TREE_LEAF = 6,
    SEINE_TREE_FANOUT = 1,
    SEINE_TREE_HEIGHT = 2,
};

/* Skein's other numbers. */
#define SEINE_PARAM_THREADS "threads"       /* the most for one large update of a tree */
#define SEINE_PARAM_OUTLEN "outlen"         /* makes an XOF ordinary Skein of this many bytes */
#define SEINE_PARAM_FINAL_BITS "final-bits" /* how many high bits of the last byte count */

#ifdef __cplusplus
extern "C" {
#endif

/* For OSSL_PROVIDER_add_builtin. */
OSSL_provider_init_fn seine_provider_init;

#ifdef __cplusplus
}
#endif

#endif
