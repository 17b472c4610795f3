/* Everything goes through Skein-MAC, which with an empty key is Skein, of any length and shape. */
#include "command/sum/hasher.h"

#include <openssl/core_names.h>
#include <seine.h>

#include "command/common/pieces.h"
#include "command/common/report.h"
#include "library/layer/catalog.h"

enum {
    BUFFER_BYTES = 128 * 1024,
    /* The provider starts its threads for each update, which must be large enough to repay that. */
    TREE_BYTES_PER_THREAD = 2 * 1024 * 1024,
    MAX_TREE_PIECE = 8 * 1024 * 1024,
};

static void set_number(EVP_MAC_CTX *context, const char *name, size_t value)
{
    const OSSL_PARAM params[] = {OSSL_PARAM_size_t(name, &value), OSSL_PARAM_END};
    require(EVP_MAC_CTX_set_params(context, params));
}

static void set_up(struct hasher *hasher, struct algorithm algorithm)
{
    const struct bytes *key = &hasher->settings->key;
    const char *custom = hasher->settings->custom ? hasher->settings->custom : "";
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_MAC_PARAM_KEY, key->data ? (void *)key->data : "",
                                key->length),
        OSSL_PARAM_octet_string(SEINE_PARAM_CUSTOM, (void *)custom, strlen(custom)),
        OSSL_PARAM_END,
    };
    char name[MAX_ALGORITHM_NAME];

    (void)snprintf(name, sizeof name, "SKEIN-%u-MAC", algorithm.state_bits);
    EVP_MAC_CTX_free(hasher->context);
    hasher->context = new_mac_context(name);
    hasher->algorithm = algorithm;

    require(hasher->context && EVP_MAC_CTX_set_params(hasher->context, params));
    set_number(hasher->context, OSSL_MAC_PARAM_SIZE, algorithm.bits / 8);
    if (algorithm.is_tree) {
        set_number(hasher->context, SEINE_PARAM_TREE_LEAF, SEINE_TREE_LEAF);
        set_number(hasher->context, SEINE_PARAM_TREE_FANOUT, SEINE_TREE_FANOUT);
        set_number(hasher->context, SEINE_PARAM_TREE_HEIGHT, SEINE_TREE_HEIGHT);
    }
}

static void absorb_alone(struct hasher *hasher, struct input *input)
{
    size_t length;

    if (!hasher->buffer)
        hasher->buffer = allocate(BUFFER_BYTES, 1);
    while ((length = input_read(input, hasher->buffer, BUFFER_BYTES)) > 0)
        require(EVP_MAC_update(hasher->context, hasher->buffer, length));
}

static void absorb_piece(void *context, struct piece *piece, size_t thread)
{
    (void)thread;
    require(EVP_MAC_update(context, piece->data, piece->length));
}

/* One thread reads ahead, while another hashes or, for a tree, many do. */
static void absorb_on_threads(struct hasher *hasher, struct input *input, size_t threads)
{
    size_t size = PIECE_BYTES;

    if (hasher->algorithm.is_tree) {
        size = threads * TREE_BYTES_PER_THREAD;
        size = size < MAX_TREE_PIECE ? size : MAX_TREE_PIECE;
        set_number(hasher->context, SEINE_PARAM_THREADS, threads);
    }
    pieces_run(&(struct pieces){
        .input = input,
        .size = size,
        .room = size,
        .threads = 2,
        .works_in_order = true,
        .job = hasher->context,
        .work = absorb_piece,
    });
}

void hash_input(struct hasher *hasher, uint8_t *digest, struct input *input,
                struct algorithm algorithm, size_t threads)
{
    size_t written;

    if (!algorithms_are_equal(algorithm, hasher->algorithm))
        set_up(hasher, algorithm);
    require(EVP_MAC_init(hasher->context, NULL, 0, NULL));
    if (threads > 1)
        absorb_on_threads(hasher, input, threads);
    else
        absorb_alone(hasher, input);
    require(EVP_MAC_final(hasher->context, digest, &written, algorithm.bits / 8));
}

void hasher_clear(struct hasher *hasher)
{
    EVP_MAC_CTX_free(hasher->context);
    free(hasher->buffer);
}
