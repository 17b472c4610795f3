/* Two limits on what a context encrypts. Decryption has neither, so stored data always opens. */
#pragma once

#include "provider/ciphers/context.h"

/* The bytes that one key may encrypt, or UINT64_MAX. */
uint64_t most_encrypted(const struct cipher_algorithm *algorithm);

void restart_allowance(struct cipher *cipher);
int fail_past_allowance(const struct cipher *cipher);
int fail_on_rewound_keystream(const struct cipher *cipher);

/* Starts a message. A new key renews the allowance, and a new key or IV the keystream. */
static inline void usage_before_init(struct cipher *cipher, struct changes changes)
{
    if (changes.key || changes.iv)
        cipher->keystream = KEYSTREAM_FRESH;
    else if (cipher->keystream == KEYSTREAM_USED)
        cipher->keystream = KEYSTREAM_REWOUND;
    if (!cipher->has_key || cipher->has_allowance)
        restart_allowance(cipher);
}

/* Takes `length` bytes from what the key may still encrypt. */
static inline int spend_allowance(struct cipher *cipher, size_t length)
{
    if (!cipher->has_allowance || !cipher->encrypting)
        return 1;
    if (length > cipher->allowance)
        return fail_past_allowance(cipher);
    cipher->allowance -= length;
    return 1;
}

/* For each update of a mode whose keystream starts again at an init. */
static inline int spend_keystream(struct cipher *cipher)
{
    if (!cipher->encrypting)
        return 1;
    if (cipher->keystream == KEYSTREAM_REWOUND)
        return fail_on_rewound_keystream(cipher);
    cipher->keystream = KEYSTREAM_USED;
    return 1;
}
