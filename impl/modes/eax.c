#include "impl/modes/eax.h"

#include "impl/modes/chunk.h"

static void write_prefix(uint8_t *out, size_t size, enum eax_purpose purpose)
{
    memset(out, 0, size);
    out[size - 1] = (uint8_t)purpose;
}

static void start_mac(struct eax *eax, struct block_key *key, enum eax_purpose purpose)
{
    uint8_t prefix[MAX_BLOCK_BYTES];

    write_prefix(prefix, block_size(key), purpose);
    cmac_start(&eax->cmac, key);
    cmac_update(&eax->cmac, key, prefix, block_size(key));
    eax->purpose = purpose;
    eax->has_only_prefix = true;
}

void eax_authenticate(struct eax *eax, struct block_key *key, const uint8_t *data, size_t length)
{
    const size_t size = block_size(key);

    if (length == 0)
        return;
    if (eax->has_only_prefix && size <= EAX_KEPT_BLOCK)
        cmac_resume(&eax->cmac, key, eax->prefix_states + eax->purpose * size);
    eax->has_only_prefix = false;
    cmac_update(&eax->cmac, key, data, length);
}

static void enter_text(struct eax *eax, struct block_key *key)
{
    if (eax->purpose == EAX_HEADER) {
        copy_block(eax->header_mac, cmac_last_block(&eax->cmac, key), block_size(key));
        eax->has_header_mac = false;
        start_mac(eax, key, EAX_TEXT);
    }
}

void eax_set_key(struct eax *eax, struct block_key *key)
{
    const size_t size = block_size(key);

    cmac_set_key(&eax->cmac, key);
    if (size <= EAX_KEPT_BLOCK) {
        for (enum eax_purpose purpose = 0; purpose < EAX_PURPOSES; purpose++)
            write_prefix(eax->prefix_states + purpose * size, size, purpose);
        block_encrypt(key, eax->prefix_states, eax->prefix_states, NULL, EAX_PURPOSES);
    }
}

void eax_start(struct eax *eax, struct block_key *key, const uint8_t *nonce, size_t length)
{
    start_mac(eax, key, EAX_NONCE);
    eax_authenticate(eax, key, nonce, length);
    copy_block(eax->nonce_mac, cmac_finish(&eax->cmac, key), block_size(key));
    ctr_restart(&eax->ctr);
    copy_block(eax->ctr.stream.iv, eax->nonce_mac, block_size(key));
    start_mac(eax, key, EAX_HEADER);
}

void eax_crypt(struct eax *eax, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    enter_text(eax, key);
    struct riders header = {eax->header_mac, !eax->has_header_mac};
    for (size_t done = 0; done < length; done += TWO_PASS_BYTES) {
        const size_t chunk = min_size(length - done, TWO_PASS_BYTES);
        if (!encrypting)
            eax_authenticate(eax, key, in + done, chunk);
        ctr_crypt(key, &eax->ctr, out + done, in + done, chunk, &header);
        if (encrypting)
            eax_authenticate(eax, key, out + done, chunk);
    }
    eax->has_header_mac = header.count == 0;
}

void eax_finish(struct eax *eax, struct block_key *key, uint8_t *tag)
{
    const size_t size = block_size(key);
    uint8_t macs[2 * MAX_BLOCK_BYTES], *header_mac = macs + size;

    /* A header that got no ride goes with the text's last block. */
    enter_text(eax, key);
    copy_block(macs, cmac_last_block(&eax->cmac, key), size);
    copy_block(header_mac, eax->header_mac, size);
    block_encrypt(key, macs, macs, NULL, eax->has_header_mac ? 1 : 2);
    xor_bytes(tag, macs, header_mac, size);
    xor_bytes(tag, tag, eax->nonce_mac, size);
}
