#include "impl/modes/eax.h"

#include "impl/modes/chunk.h"

enum purpose {
    FOR_NONCE,
    FOR_HEADER,
    FOR_TEXT,
};

static void start_mac(struct eax *eax, struct block_key *key, enum purpose purpose)
{
    uint8_t prefix[MAX_BLOCK_BYTES] = {0};
    prefix[block_size(key) - 1] = (uint8_t)purpose;
    cmac_start(&eax->cmac, key);
    cmac_update(&eax->cmac, key, prefix, block_size(key));
}

static void enter_text(struct eax *eax, struct block_key *key)
{
    if (!eax->in_text) {
        xor_bytes(eax->tag, eax->tag, cmac_finish(&eax->cmac, key), block_size(key));
        start_mac(eax, key, FOR_TEXT);
        eax->in_text = true;
    }
}

void eax_set_key(struct eax *eax, struct block_key *key)
{
    cmac_set_key(&eax->cmac, key);
}

void eax_start(struct eax *eax, struct block_key *key, const uint8_t *nonce, size_t length)
{
    start_mac(eax, key, FOR_NONCE);
    cmac_update(&eax->cmac, key, nonce, length);
    memcpy(eax->tag, cmac_finish(&eax->cmac, key), block_size(key));
    memcpy(eax->ctr.iv, eax->tag, block_size(key));
    eax->ctr.used = 0;
    start_mac(eax, key, FOR_HEADER);
    eax->in_text = false;
}

void eax_authenticate(struct eax *eax, struct block_key *key, const uint8_t *data, size_t length)
{
    cmac_update(&eax->cmac, key, data, length);
}

void eax_crypt(struct eax *eax, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    enter_text(eax, key);
    for (size_t done = 0; done < length; done += TWO_PASS_BYTES) {
        const size_t chunk = min_size(length - done, TWO_PASS_BYTES);
        if (!encrypting)
            cmac_update(&eax->cmac, key, in + done, chunk);
        ctr_crypt(key, &eax->ctr, out + done, in + done, chunk);
        if (encrypting)
            cmac_update(&eax->cmac, key, out + done, chunk);
    }
}

void eax_finish(struct eax *eax, struct block_key *key, uint8_t *tag)
{
    enter_text(eax, key);
    xor_bytes(tag, eax->tag, cmac_finish(&eax->cmac, key), block_size(key));
}
