#include "command/sealed/mend.h"

#include <openssl/err.h>

#include "command/common/report.h"
#include "command/sealed/format/chunk.h"
#include "library/layer/context.h"

enum {
    /* Damage that reaches the check value may run on through the first chunks. */
    TRIED_CHUNKS = 16,
};

struct search {
    struct file_keys *keys;
    const struct header *header;
    struct input *input;
    struct chunks first; /* has no data until a check value fails */
};

static bool opens_a_chunk(struct search *search, const struct file_keys *keys)
{
    struct chunks *first = &search->first;
    struct bytes text = {allocate(TEXT_BYTES, 1), TEXT_BYTES};
    EVP_CIPHER_CTX *context = chunk_context(library(), keys, false);
    enum verdict verdict = DAMAGED;

    require(context);
    if (!first->data) {
        first->data = input_peek(search->input, TRIED_CHUNKS * CHUNK_BYTES, &first->length);
        first->has_last = first->length < TRIED_CHUNKS * CHUNK_BYTES;
    }
    for (size_t i = 0; i < chunk_count(*first) && verdict == DAMAGED; i++)
        require(chunk_open(context, text.data, chunk_at(*first, i), &verdict));
    /* A small file that was padded has no other chunk. */
    struct chunk padded = chunk_at(*first, 0);
    if (verdict == DAMAGED)
        require(chunk_open_start(context, text.data, &padded, &verdict));
    EVP_CIPHER_CTX_free(context);
    bytes_free(&text);
    return verdict != DAMAGED;
}

static struct header guess(const struct search *search, enum file_cipher cipher, unsigned cost)
{
    struct header header = header_new(cipher, cost);

    memcpy(header.salt, search->header->salt, sizeof header.salt);
    memcpy(header.check, search->header->check, sizeof header.check);
    return header;
}

/* The secret is a key file's bytes, or a password that is stretched at this cost. */
static enum mending try_ciphers(struct search *search, unsigned cost, const uint8_t *secret,
                                size_t length)
{
    for (unsigned cipher = FILE_TWOFISH; cipher <= FILE_THREEFISH; cipher++) {
        const struct header header = guess(search, cipher, cost);
        require(keys_expand(library(), search->keys, &header, secret, length));
        if (keys_fit(search->keys, &header))
            return memcmp(&header, search->header, sizeof header) == 0 ? HEADER_WAS_SOUND
                                                                       : FIELDS_WERE_MENDED;
    }
    for (unsigned cipher = FILE_TWOFISH; cipher <= FILE_THREEFISH; cipher++) {
        const struct header header = guess(search, cipher, cost);
        require(keys_expand(library(), search->keys, &header, secret, length));
        if (opens_a_chunk(search, search->keys))
            return CHECK_WAS_PASSED_OVER;
    }
    return NOTHING_FITS;
}

static enum mending try_cost(struct search *search, unsigned cost, const struct bytes *password)
{
    const struct header header = guess(search, FILE_TWOFISH, cost);
    uint8_t stretched[STRETCHED_BYTES];

    if (!keys_stretch(library(), stretched, &header, password->data, password->length)) {
        ERR_clear_error();
        return COSTS_WERE_LEFT_OUT;
    }
    const enum mending mending = try_ciphers(search, cost, stretched, sizeof stretched);
    OPENSSL_cleanse(stretched, sizeof stretched);
    return mending;
}

/* The header's own cost comes first. All the costs together take twice as long as the highest. */
static enum mending try_costs(struct search *search, const struct bytes *password)
{
    const unsigned stated = search->header->cost;
    enum mending outcome = stated >= MIN_COST && stated <= MAX_COST
                               ? try_cost(search, stated, password)
                               : NOTHING_FITS;

    for (unsigned cost = MIN_COST; cost <= MAX_COST && !mending_succeeded(outcome); cost++) {
        const enum mending next = cost == stated ? NOTHING_FITS : try_cost(search, cost, password);
        outcome = next == NOTHING_FITS ? outcome : next;
    }
    return outcome;
}

enum mending mend_header(struct file_keys *keys, const struct header *header,
                         const struct bytes *secret, bool is_password, struct input *input)
{
    struct search search = {keys, header, input, {.size = CHUNK_BYTES}};

    return is_password ? try_costs(&search, secret)
                       : try_ciphers(&search, KEY_FILE_COST, secret->data, secret->length);
}
