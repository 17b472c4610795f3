#include "impl/modes/ccm.h"

/* CBC-MAC on some data, padded with zeros, short of encrypting the last block. */
static void add_to_mac(struct ccm *ccm, struct block_key *key, const uint8_t *data, size_t length)
{
    const size_t before_last = (length - 1) / CCM_BLOCK * CCM_BLOCK;
    block_chain(key, ccm->owed.mac, NULL, data, before_last / CCM_BLOCK);
    xor_bytes(ccm->owed.mac, ccm->owed.mac, data + before_last, length - before_last);
}

static void authenticate(struct ccm *ccm, struct block_key *key, const uint8_t *data, size_t length)
{
    if (length > 0) {
        block_encrypt_one(key, ccm->owed.mac, ccm->owed.mac);
        add_to_mac(ccm, key, data, length);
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
    uint8_t *counter = ccm->owed.tag_mask, *mac = ccm->owed.mac;
    memset(counter, 0, CCM_BLOCK);
    counter[0] = (uint8_t)(14 - header->nonce_length);
    memcpy(counter + 1, header->nonce, header->nonce_length);
    memcpy(ccm->ctr.stream.iv, counter, CCM_BLOCK);
    ccm->ctr.stream.iv[CCM_BLOCK - 1] = 1;

    memcpy(mac, counter, CCM_BLOCK);
    mac[0] |= (uint8_t)((header->aad_length > 0) << 6 | (header->tag_length - 2) / 2 << 3);
    store_be64(mac + 8, load_be64(counter + 8) | header->text_length);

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
    struct riders owed = {(uint8_t *)&ccm->owed, 2};

    if (encrypting)
        authenticate(ccm, key, in, length);
    ctr_crypt(key, &ccm->ctr, out, in, length, &owed);
    block_encrypt(key, owed.blocks, owed.blocks, NULL, owed.count);
    if (!encrypting && length > 0) {
        add_to_mac(ccm, key, out, length);
        block_encrypt_one(key, ccm->owed.mac, ccm->owed.mac);
    }
    xor_bytes(tag, ccm->owed.tag_mask, ccm->owed.mac, CCM_BLOCK);
    ctr_restart(&ccm->ctr);
}
