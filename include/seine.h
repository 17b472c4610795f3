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

#define SEINE_VERSION "1.0.0"

/* Parameters of the ciphers. */
#define SEINE_PARAM_FAMILY_KEY "family-key" /* Twofish: 32 octets, before the key */
#define SEINE_PARAM_TWEAK "tweak"           /* Threefish, its CMAC too: 16 octets */
#define SEINE_PARAM_OFFSET "offset"         /* Skein streams: a position in bytes */

/* Skein's optional arguments: octets, before the data. The streams take the first. */
#define SEINE_PARAM_CUSTOM "custom"
#define SEINE_PARAM_PUBLIC_KEY "public-key"
#define SEINE_PARAM_KEY_ID "key-id"
#define SEINE_PARAM_NONCE "nonce"

/* The shape of a Skein tree: all three numbers or none, before the data. */
#define SEINE_PARAM_TREE_LEAF "tree-leaf"
#define SEINE_PARAM_TREE_FANOUT "tree-fanout"
#define SEINE_PARAM_TREE_HEIGHT "tree-height"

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
