#include "command/sealed/ciphers.h"

#include "command/common/report.h"
#include "library/layer/context.h"

struct chunks chunks_of(const struct piece *piece, size_t size)
{
    return (struct chunks){piece->data, piece->length, size, piece->offset / size, piece->is_last};
}

void ciphers_start(struct ciphers *ciphers, struct file_keys *keys, bool seals, size_t threads)
{
    *ciphers = (struct ciphers){0};
    for (size_t i = 0; i < threads; i++) {
        ciphers->contexts[i] = chunk_context(library(), keys, seals);
        require(ciphers->contexts[i]);
    }
    OPENSSL_cleanse(keys, sizeof *keys);
}

void ciphers_end(struct ciphers *ciphers)
{
    for (size_t i = 0; i < MAX_THREADS; i++)
        EVP_CIPHER_CTX_free(ciphers->contexts[i]);
}
