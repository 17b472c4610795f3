/* Other implementations behind one interface: rivals for the benchmark, oracles for the tests. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An algorithm by Seine's name for it, and that name in parts: TWOFISH, 256 and "CBC-CTS". */
struct work {
    const char *name;
    char family[16];
    unsigned bits;
    const char *mode; /* for Skein, the output size */
    bool decrypting;
    size_t key_length, iv_length, tag_length;
    const uint8_t *tweak; /* or NULL */
    const char *level;    /* of Seine's kernels, or NULL for the usual ones */
};

/* An AEAD message is only ever encrypted. Without a tag, `aad` is empty. */
struct packet {
    const uint8_t *iv, *aad;
    size_t aad_length;
    uint8_t *text; /* processed in place; a key wrap adds 8 bytes */
    size_t length;
    uint8_t *tag; /* or the digest */
};

/* A call that fails ends the program. Functions that the work has no use for may be NULL. */
struct peer {
    const char *name;
    const char *(*version)(void);
    /* NULL if the peer lacks this algorithm. */
    void *(*open)(const struct work *work);
    void (*close)(void *handle);
    void (*set_key)(void *handle, const uint8_t *key);
    /* A whole message, under its own IV, or a whole hash. */
    void (*message)(void *handle, const struct packet *packet);
    /* Whole blocks more of an unauthenticated cipher or a hash, after at least one message. */
    void (*stream)(void *handle, uint8_t *text, size_t length);
};

/* The libraries found at build time, ending with NULL. */
extern const struct peer *const library_peers[];
extern const struct peer gcrypt_peer, nettle_peer, botan_peer, cryptopp_peer;

/* With the usual key, IV and tag lengths, and a whole-block IV for Threefish. */
struct work work_named(const char *name);
bool work_is(const struct work *work, const char *family, const char *mode);

void peer_fail(const char *what) __attribute__((noreturn));

#ifdef __cplusplus
}
#endif
