/* EAX, for any block size. Call in this order; all associated data comes before any text. */
#pragma once

#include "impl/modes/cmac.h"
#include "impl/modes/ctr.h"

/* EAX has a MAC for each of these, which starts with a block that holds its number. */
enum eax_purpose {
    EAX_NONCE,
    EAX_HEADER,
    EAX_TEXT,
    EAX_PURPOSES,
};

enum {
    /* A context has room to keep the encryptions of those first blocks up to this size. */
    EAX_KEPT_BLOCK = 16
};

struct eax {
    struct cmac cmac;
    struct ctr ctr;
    uint8_t prefix_states[EAX_PURPOSES * EAX_KEPT_BLOCK];
    uint8_t nonce_mac[MAX_BLOCK_BYTES];
    /* The header's last block, until a batch of counters takes it along. Then the header's MAC. */
    uint8_t header_mac[MAX_BLOCK_BYTES];
    enum eax_purpose purpose; /* of the MAC under way */
    bool has_only_prefix, has_header_mac;
};

void eax_set_key(struct eax *eax, struct block_key *key);
void eax_start(struct eax *eax, struct block_key *key, const uint8_t *nonce, size_t length);
void eax_authenticate(struct eax *eax, struct block_key *key, const uint8_t *data, size_t length);
void eax_crypt(struct eax *eax, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length);

/* The tag is one block. */
void eax_finish(struct eax *eax, struct block_key *key, uint8_t *tag);
