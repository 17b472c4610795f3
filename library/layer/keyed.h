/* A cipher with its key and options, from which any number of messages start. */
#pragma once

#include "library/layer/catalog.h"
#include "library/layer/padding.h"

/* The names are in the order of `enum padding`, and end in NULL. */
extern const char *const padding_names[];

/* `data` is NULL for an argument that was left out, which differs from an empty one. */
struct span {
    const uint8_t *data;
    size_t length;
};

/* An option that was left out is NULL or 0. */
struct keying {
    struct span key, tweak;
    const char *padding, *cts_mode;
    size_t tag_length;
    /* XTS has keys that only decrypt. With this they fail at once, and not at an encryption. */
    bool must_encrypt;
};

/* A context that one message has to itself. */
struct lease {
    EVP_CIPHER_CTX *context;
    size_t iv_length;
    uint64_t longest_text; /* The mode sets this limit, or EVP's int does. */
    uint64_t encrypted;    /* This is its part of the key's sum. */
    bool is_reusable;
};

struct keyed {
    struct cipher_facts facts;
    enum padding padding;
    size_t tag_length; /* It is 0 in a mode without a tag. */
    /* The model sees no message, and is only copied. The spare saves the next message that copy. */
    EVP_CIPHER_CTX *model;
    struct lease spare;
    /* The provider counts what TWINE encrypts in each context apart, so the sum is kept here. */
    _Atomic size_t encrypted;
};

/* Takes a struct that is zeroed but for its facts. Whatever the result, keyed_clear frees it. */
enum reason keyed_open(struct keyed *keyed, const struct keying *keying);
void keyed_clear(struct keyed *keyed);

/*
 * These two change `keyed`, so threads must take turns at them. A lease must be returned even if
 * taking it failed. Its context serves again only if its message `is_complete`, since a failure
 * can leave it with no key, or with another length of IV than the lease says.
 */
enum reason take_lease(struct keyed *keyed, struct lease *lease, struct span iv, bool encrypting);
void return_lease(struct keyed *keyed, struct lease *lease, bool is_complete);

/*
 * Takes `length` bytes from what the key may encrypt, before they are encrypted, so that messages
 * under way cannot pass the limit together. Threads need not take turns.
 */
enum reason charge_key(struct keyed *keyed, struct lease *lease, uint64_t length);
