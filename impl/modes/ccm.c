#include "impl/modes/ccm.h"

/* CBC-MAC, with a partial last block padded with zeros. */
static void authenticate(struct ccm *ccm, struct block_key *key, const uint8_t *data, size_t length)
{
    const size_t partial = length % CCM_BLOCK;
    block_chain(key, ccm->mac, NULL, data, length / CCM_BLOCK);
    if (partial > 0) {
        xor_bytes(ccm->mac, ccm->mac, data + length - partial, partial);
        block_encrypt_one(key, ccm->mac, ccm->mac);
    }
}

/* Returns the size of the encoding. */
static size_t encode_aad_length(uint8_t out[CCM_BLOCK], uint64_t length)
{
    const size_t bytes = length < 0xff00 ? 2 : length <= UINT32_MAX ? 4 : 8;
    const size_t marker = bytes == 2 ? 0 : 2;
    out[0] = 0xff;
    out[1] = bytes == 4 ? 0xfe : 0xff;
    store_be64(out + marker, length << (64 - 8 * bytes));
    return marker + bytes;
}

void ccm_start(struct ccm *ccm, struct block_key *key, const struct ccm_header *header)
{
    uint8_t *counter = ccm->ctr.iv;
    memset(counter, 0, CCM_BLOCK);
    counter[0] = (uint8_t)(14 - header->nonce_length);
    memcpy(counter + 1, header->nonce, header->nonce_length);
    ccm->ctr.used = 0;

    memcpy(ccm->mac, counter, CCM_BLOCK);
    ccm->mac[0] |= (uint8_t)((header->aad_length > 0) << 6 | (header->tag_length - 2) / 2 << 3);
    store_be64(ccm->mac + 8, load_be64(counter + 8) | header->text_length);
    block_encrypt_one(key, ccm->mac, ccm->mac);

    if (header->aad_length > 0) {
        uint8_t first[CCM_BLOCK] = {0};
        const size_t used = encode_aad_length(first, header->aad_length);
        const size_t taken = min_size(header->aad_length, CCM_BLOCK - used);
        memcpy(first + used, header->aad, taken);
        authenticate(ccm, key, first, CCM_BLOCK);
        authenticate(ccm, key, header->aad + taken, header->aad_length - taken);
    }
}

void ccm_crypt(struct ccm *ccm, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length, uint8_t tag[CCM_BLOCK])
{
    memset(tag, 0, CCM_BLOCK);
    ctr_crypt(key, &ccm->ctr, tag, tag, CCM_BLOCK);
    if (encrypting)
        authenticate(ccm, key, in, length);
    ctr_crypt(key, &ccm->ctr, out, in, length);
    if (!encrypting)
        authenticate(ccm, key, out, length);
    xor_bytes(tag, tag, ccm->mac, CCM_BLOCK);
}
