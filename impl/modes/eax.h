/* EAX, for any block size. Call in this order; all associated data comes before any text. */
#pragma once

#include "impl/modes/cmac.h"
#include "impl/modes/stream.h"

struct eax {
    struct cmac cmac;
    struct stream ctr;
    uint8_t tag[MAX_BLOCK_BYTES]; /* the XOR of the MACs finished so far */
    bool in_text;
};

void eax_set_key(struct eax *eax, struct block_key *key);
void eax_start(struct eax *eax, struct block_key *key, const uint8_t *nonce, size_t length);
void eax_authenticate(struct eax *eax, struct block_key *key, const uint8_t *data, size_t length);
void eax_crypt(struct eax *eax, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length);

/* The tag is one block. */
void eax_finish(struct eax *eax, struct block_key *key, uint8_t *tag);
