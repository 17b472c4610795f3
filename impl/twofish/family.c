/* Twofish-FK (11.8): a family key turns Twofish into a private variant of itself. */
#include "impl/twofish/twofish.h"

void twofish_family_init(struct twofish_family *family, struct block_key *scratch,
                         const struct block_plan *plan,
                         const uint8_t family_key[TWOFISH_FAMILY_KEY])
{
    static const uint8_t numbers[5][TWOFISH_BLOCK] = {{0}, {1}, {2}, {3}, {4}};

    block_set_key(scratch, plan, family_key, TWOFISH_FAMILY_KEY);
    memcpy(family->t0, family_key, TWOFISH_FAMILY_KEY);
    block_encrypt(scratch, family->t1, (const uint8_t *)numbers, family_key, 2);
    block_encrypt(scratch, family->t2_t3_t4, (const uint8_t *)&numbers[2], NULL, 3);
}

/* Subkeys and S-boxes come from different keys, so this runs the ordinary key setup twice. */
void twofish_family_set_key(const struct twofish_family *family, struct block_key *key,
                            const struct block_plan *plan, const uint8_t *bytes, size_t length)
{
    uint8_t material[TWOFISH_MAX_KEY];
    uint32_t subkeys[TWOFISH_SUBKEYS];

    xor_bytes(material, bytes, family->t0, length);
    block_set_key(key, plan, material, length);
    for (size_t i = 0; i < TWOFISH_SUBKEYS; i++) {
        const size_t word = i < TWOFISH_ROUND_KEYS ? i : TWOFISH_ROUND_KEYS + i % 2;
        subkeys[i] = key->schedule.twofish.subkeys[i] ^ load_le32(family->t2_t3_t4 + 4 * word);
    }

    xor_bytes(material, material, family->t1, length);
    for (size_t i = 0; i < length; i += 8)
        store_le64(material + i, twofish_q0(load_le64(material + i)));
    block_set_key(key, plan, material, length);
    memcpy(key->schedule.twofish.subkeys, subkeys, sizeof subkeys);
}
