#include "command/sealed/keys.h"

#include <openssl/rand.h>

#include "command/common/report.h"
#include "library/layer/context.h"

void derive_file_keys(struct file_keys *keys, const struct header *header,
                      const struct bytes *secret)
{
    uint8_t stretched[STRETCHED_BYTES];

    if (header->cost == KEY_FILE_COST) {
        require(keys_expand(library(), keys, header, secret->data, secret->length));
        return;
    }
    if (!keys_stretch(library(), stretched, header, secret->data, secret->length))
        fail(NULL, "scrypt failed; a cost of %u needs %u MiB of free memory", header->cost,
             (unsigned)(keys_memory(header->cost) >> 20));
    require(keys_expand(library(), keys, header, stretched, sizeof stretched));
    OPENSSL_cleanse(stretched, sizeof stretched);
}

struct header new_file_keys(struct file_keys *keys, enum file_cipher cipher, unsigned cost,
                            struct bytes *secret)
{
    struct header header = header_new(cipher, cost);

    require(RAND_bytes_ex(library(), header.salt, sizeof header.salt, 0) > 0);
    derive_file_keys(keys, &header, secret);
    bytes_free(secret);
    memcpy(header.check, keys->derived.check, sizeof header.check);
    return header;
}
