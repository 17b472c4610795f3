/* Seine through EVP, for tests. The module is found through $OPENSSL_MODULES. */
#pragma once

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/provider.h>

#include "tests/support/test.h"

/* The library context, with Seine and `default` loaded, that the functions below fetch from. */
extern OSSL_LIB_CTX *library;

/* A cmocka group's set-up and tear-down. */
int load_seine(void **state);
int unload_seine(void **state);

/* Loads Seine afresh at each CPU level that this machine has, with and without constant time. */
void at_every_level(void (*check)(void));

/* The primary names of Seine's algorithms for an OSSL_OP, ending with NULL. */
const char *const *algorithm_names(int operation);

/* The ciphers that only read Botan's keys, which that list leaves out: GCM, SIV, CBC and NULL. */
extern const char *const key_reader_names[];

/* Fails unless the error queue has an entry with this reason and text. Then clears the queue. */
void expect_error(const char *reason, const char *text);

/* A parameter list, and entries for one, that live to the end of the enclosing block. */
#define PARAMS(...) ((OSSL_PARAM[]){__VA_ARGS__, OSSL_PARAM_END})
#define OCTETS(name, data, length) OSSL_PARAM_construct_octet_string(name, (void *)(data), length)
#define NUMBER(name, value) OSSL_PARAM_construct_uint64(name, &(uint64_t){value})
#define TEXT(name, text) OSSL_PARAM_construct_utf8_string(name, (char *)(text), 0)

/* One message for a cipher. A length of zero stands for none. */
struct message {
    const char *name;
    const uint8_t *key, *iv, *aad;
    size_t key_length, iv_length, aad_length;
    uint8_t tag[128];
    size_t tag_length;
    bool padded;
    const OSSL_PARAM *params;
};

/* A context for the algorithm, with no key yet. */
EVP_CIPHER_CTX *new_cipher(const char *name, bool encrypting);

/* The `num` parameter. OpenSSL 4.1 deprecates its own call for it. */
int cipher_position(EVP_CIPHER_CTX *context);

/* A context that is ready for the text, which will be `length` bytes. */
EVP_CIPHER_CTX *start_message(const struct message *message, bool encrypting, size_t length);

/* Finishes and frees the context, and keeps an encryption's tag. Returns the length, or -1. */
int end_message(EVP_CIPHER_CTX *context, struct message *message, uint8_t *out);

/* The whole message in one update. Returns the output's length, or -1. */
int run_message(struct message *message, bool encrypting, uint8_t *out, const uint8_t *in,
                size_t length);

/* Checks both directions against a known ciphertext, followed by any tag. */
void expect_ciphertext(struct message *message, const uint8_t *plaintext, size_t length,
                       const uint8_t *expected, size_t expected_length);

EVP_MD_CTX *new_digest(const char *name, const OSSL_PARAM *params);
EVP_MAC_CTX *new_mac(const char *name);
EVP_KDF_CTX *new_kdf(const char *name);

/* Each writes exactly `size` bytes, and fails the test on an error. */
void finish_digest(EVP_MD_CTX *context, uint8_t *out, size_t size);
void digest_of(const char *name, const OSSL_PARAM *params, const uint8_t *in, size_t length,
               uint8_t *out, size_t size);
void mac_of(const char *name, const OSSL_PARAM *params, const uint8_t *in, size_t length,
            uint8_t *out, size_t size);
void derive(const char *name, const OSSL_PARAM *params, uint8_t *out, size_t size);

/* A TEST-RAND that gives this seed, and a DRBG under any parent, not yet instantiated. */
EVP_RAND_CTX *new_seed_source(const uint8_t *seed, size_t length);
EVP_RAND_CTX *new_rand(const char *name, EVP_RAND_CTX *parent);
