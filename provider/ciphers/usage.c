#include "provider/ciphers/usage.h"

static size_t bytes_per_block(const struct cipher_algorithm *algorithm)
{
    return algorithm->mode->spends_block_per_byte ? 1 : primitive_block_size(algorithm);
}

uint64_t most_encrypted(const struct cipher_algorithm *algorithm)
{
    const uint64_t blocks = algorithm->primitive->most_blocks;
    return blocks && algorithm->mode->leaks_on_collision ? blocks * bytes_per_block(algorithm)
                                                         : UINT64_MAX;
}

void restart_allowance(struct cipher *cipher)
{
    if (!cipher->has_key) {
        cipher->allowance = most_encrypted(cipher->algorithm);
        cipher->has_allowance = cipher->allowance != UINT64_MAX;
    } else {
        /* The last message's partial block has cost a whole one. */
        cipher->allowance &= -(uint64_t)bytes_per_block(cipher->algorithm);
    }
}

int fail_past_allowance(const struct cipher *cipher)
{
    return FAIL(cipher->provider, TOO_MUCH_DATA,
                "%s encrypts at most %llu MiB under one key, since two equal blocks would give "
                "data away; change the key, or use Twofish",
                cipher->algorithm->name,
                (unsigned long long)(most_encrypted(cipher->algorithm) >> 20));
}

int fail_on_rewound_keystream(const struct cipher *cipher)
{
    return FAIL(cipher->provider, IV_USED,
                "an init without an IV has returned %s to keystream that it has used; pass a new "
                "IV for each message",
                cipher->algorithm->name);
}
