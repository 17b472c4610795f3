/* A cipher with its key, as AEAD and Cipher both hold one, and the contexts for its messages. */
#pragma once

#include "python/native/arguments.h"
#include "python/native/catalog.h"

/* A context that one message has to itself. */
struct lease {
    EVP_CIPHER_CTX *context;
    size_t iv_length;
    uint64_t longest_text;
    bool is_reusable;
};

struct keyed {
    PyObject base;
    struct cipher_facts facts;
    /* It sees no message and is only copied, so any number of threads can start from it. */
    EVP_CIPHER_CTX *model;
    /* The last message's, which saves the next a copy. The interpreter's lock guards it. */
    struct lease spare;
};

bool keyed_open(struct keyed *keyed, const char *name, bool is_authenticated, const Py_buffer *key,
                const Py_buffer *tweak);
bool keyed_set(struct keyed *keyed, OSSL_PARAM param);
void keyed_free(struct keyed *keyed);

/* `name` and `block_size`. */
extern PyGetSetDef keyed_attributes[];

bool begin_message(struct keyed *keyed, struct lease *lease, const Py_buffer *iv, bool encrypting);
/* The lease may be empty. */
void end_message(struct keyed *keyed, struct lease *lease, bool went_well);

bool check_text_length(const struct keyed *keyed, const struct lease *lease, uint64_t length);

/*
 * EVP_CipherUpdate for any length, without the interpreter's lock if that is large. `out` is NULL
 * for associated data. Gives EVP's result and sets no exception.
 */
int update_cipher(EVP_CIPHER_CTX *context, uint8_t *out, size_t *written, const uint8_t *in,
                  size_t length);
