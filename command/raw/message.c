/*
 * A message streams through in pieces where it can. Where it cannot, it is read into memory and
 * takes the same path, as one piece that is both first and last.
 */
#include "command/raw/message.h"

#include <inttypes.h>

#include "command/common/pieces.h"
#include "command/common/report.h"

enum {
    MAX_HELD = 1024 * 1024 * 1024,
    /* For a tag or a block of padding, and the block that EVP may ask room for. */
    GROWTH = 2 * MAX_RESERVE,
};

struct message {
    const struct raw_request *request;
    EVP_CIPHER_CTX *context;
    const char *name;
    uint64_t longest_text;
    uint8_t tag[MAX_RESERVE];
};

static void add_padding(const struct raw_request *request, struct piece *piece)
{
    const size_t block = request->cipher.block_size;
    size_t count = block - piece->length % block;

    if (request->padding == PADDING_ZERO)
        count %= block;
    memset(piece->data + piece->length, request->padding == PADDING_ZERO ? 0 : (int)count, count);
    piece->length += count;
}

static void strip_padding(const struct message *message, struct piece *piece)
{
    const size_t block = message->request->cipher.block_size, length = piece->result_length;
    const uint8_t *end = piece->data + length;
    const bool is_zero = message->request->padding == PADDING_ZERO;
    const size_t filler = is_zero || length == 0 ? 0 : end[-1];
    size_t run = 0;

    while (run < block && run < length && *(end - 1 - run) == filler)
        run++;
    if (!is_zero && (filler == 0 || run < filler))
        fail(message->name, "wrong padding: the key or IV is wrong, the data is damaged, or it "
                            "needs another --padding");
    piece->result_length -= is_zero ? run : filler;
}

static void take_tag(struct message *message, struct piece *piece)
{
    const size_t size = message->request->tag_length;
    const bool is_first = has_trait(&message->request->cipher, SEINE_TRAIT_TAG_LEADS);

    if (piece->length < size)
        fail(message->name, "the input is shorter than its tag of %zu bytes", size);
    piece->length -= size;
    memcpy(message->tag, is_first ? piece->data : piece->data + piece->length, size);
    if (is_first)
        memmove(piece->data, piece->data + size, piece->length);
    require(EVP_CIPHER_CTX_ctrl(message->context, EVP_CTRL_AEAD_SET_TAG, (int)size, message->tag) >
            0);
}

static void add_tag(const struct message *message, struct piece *piece)
{
    const size_t size = message->request->tag_length;
    const bool is_first = has_trait(&message->request->cipher, SEINE_TRAIT_TAG_LEADS);

    if (is_first)
        memmove(piece->data + size, piece->data, piece->result_length);
    require(EVP_CIPHER_CTX_ctrl(message->context, EVP_CTRL_AEAD_GET_TAG, (int)size,
                                is_first ? piece->data : piece->data + piece->result_length) > 0);
    piece->result_length += size;
}

static void begin(const struct message *message, size_t text_length)
{
    const struct raw_request *request = message->request;
    int ignored;

    if (has_trait(&request->cipher, SEINE_TRAIT_TEXT_DECLARED))
        require(EVP_CipherUpdate(message->context, NULL, &ignored, NULL, (int)text_length));
    for (size_t i = 0; i < request->aad_count; i++)
        require(EVP_CipherUpdate(message->context, NULL, &ignored, request->aad[i].data,
                                 (int)request->aad[i].length));
}

static uint64_t longest_text(EVP_CIPHER_CTX *context)
{
    uint64_t longest = 0;
    OSSL_PARAM params[] = {OSSL_PARAM_uint64(SEINE_PARAM_MAX_TEXT_LENGTH, &longest),
                           OSSL_PARAM_END};

    require(EVP_CIPHER_CTX_get_params(context, params) > 0);
    return longest;
}

static const char *advice_on_length(const struct cipher_facts *cipher)
{
    return has_trait(cipher, SEINE_TRAIT_SECTORS)         ? "use --sector-size"
           : has_trait(cipher, SEINE_TRAIT_TEXT_DECLARED) ? "use a shorter IV"
                                                          : "use OCB or EAX";
}

/* Here and below, `size` counts the input's bytes, with any tag. */
static void check_mode_limit(const struct message *message, uint64_t size)
{
    const struct raw_request *request = message->request;
    const size_t tag = request->encrypting ? 0 : request->tag_length;

    if (size > tag && size - tag > message->longest_text)
        fail(message->name, "%s takes at most %" PRIu64 " bytes under this IV; %s",
             request->cipher.name, message->longest_text, advice_on_length(&request->cipher));
}

static void check_whole_blocks(const struct message *message, uint64_t size)
{
    const struct raw_request *request = message->request;
    const bool gets_padded = request->encrypting && request->padding != PADDING_NONE;

    if (has_trait(&request->cipher, SEINE_TRAIT_WHOLE_BLOCKS) && !gets_padded &&
        size % request->cipher.block_size != 0)
        fail(message->name, "%" PRIu64 " bytes are not whole blocks of %zu; %s", size,
             request->cipher.block_size,
             request->encrypting ? "pad them, or use another mode"
                                 : "the data is cut short, or needs --skip or --length");
}

/* Leaves only text in the last piece, in whole blocks if the mode needs those. */
static void prepare_end(struct message *message, struct piece *piece)
{
    const struct raw_request *request = message->request;
    const bool has_tag = request->tag_length > 0;

    check_whole_blocks(message, piece->offset + piece->length);
    if (request->encrypting && request->padding != PADDING_NONE)
        add_padding(request, piece);
    if (!request->encrypting && has_tag)
        take_tag(message, piece);
    /* EVP would let these pass an empty message, or blame the order of calls. */
    if (has_trait(&request->cipher, SEINE_TRAIT_ONE_UPDATE) && !has_tag && piece->length == 0)
        fail(message->name, "%s cannot take an empty input", request->cipher.name);
}

static void crypt_piece(void *job, struct piece *piece, size_t thread)
{
    struct message *message = job;
    const struct raw_request *request = message->request;
    const bool has_tag = request->tag_length > 0;
    int written = 0, rest = 0;

    (void)thread;
    check_mode_limit(message, piece->offset + piece->length);
    if (piece->is_last)
        prepare_end(message, piece);
    if (piece->offset == 0)
        begin(message, piece->length);
    if (!EVP_CipherUpdate(message->context, piece->data, &written, piece->data,
                          (int)piece->length) ||
        (piece->is_last && !EVP_CipherFinal_ex(message->context, piece->data + written, &rest)))
        fail(message->name, "%s",
             has_tag && !request->encrypting
                 ? "authentication failed: the key, IV, --aad or --tag-length is wrong, or the "
                   "data is damaged"
                 : libcrypto_reason());
    piece->result_length = (size_t)written + (size_t)rest;

    if (piece->is_last && request->encrypting && has_tag)
        add_tag(message, piece);
    if (piece->is_last && !request->encrypting && request->padding != PADDING_NONE)
        strip_padding(message, piece);
}

static void check_memory_limit(const struct message *message, uint64_t size)
{
    const struct raw_request *request = message->request;

    if (size <= MAX_HELD + (request->encrypting ? 0 : request->tag_length))
        return;
    if (has_trait(&request->cipher, SEINE_TRAIT_ONE_UPDATE))
        fail(message->name,
             "%s holds the whole text in memory, up to 1 GiB; take a part with --skip and "
             "--length, or use a mode that streams, such as OCB",
             request->cipher.name);
    fail(message->name, "the text is held in memory until its tag is verified, up to 1 GiB; "
                        "write to a file with -o instead");
}

static struct piece read_whole(const struct message *message, struct input *input)
{
    struct piece piece = {0};

    if (input->expected != UNKNOWN_SIZE)
        check_memory_limit(message, input->expected);
    while (!piece.is_last) {
        const size_t step = PIECE_BYTES + piece.length / 16;
        uint8_t *grown = realloc(piece.data, piece.length + step + GROWTH);
        if (!grown)
            fail(message->name, "out of memory, which must hold the whole text");
        piece.data = grown;
        piece.length += input_read_piece(input, grown + piece.length, step, 0, &piece.is_last);
        input_check(input);
        check_mode_limit(message, piece.length);
        check_memory_limit(message, piece.length);
    }
    return piece;
}

static void crypt_in_memory(struct message *message, struct transfer *transfer)
{
    struct piece piece = read_whole(message, &transfer->input);

    crypt_piece(message, &piece, 0);
    output_write(&transfer->output, piece.data, piece.result_length);
    bytes_free(&(struct bytes){piece.data, piece.result_length});
}

void crypt_message(struct transfer *transfer, const struct raw_request *request,
                   EVP_CIPHER_CTX *context)
{
    struct message message = {request, context, transfer->input.name, longest_text(context), {0}};
    const bool verifies = !request->encrypting && request->tag_length > 0;

    /* So that no hours are spent first, and nothing is written. */
    if (transfer->input.expected != UNKNOWN_SIZE) {
        check_mode_limit(&message, transfer->input.expected);
        check_whole_blocks(&message, transfer->input.expected);
    }
    if (has_trait(&request->cipher, SEINE_TRAIT_ONE_UPDATE) ||
        (verifies && !output_is_provisional(&transfer->output))) {
        crypt_in_memory(&message, transfer);
        return;
    }
    pieces_run(&(struct pieces){
        .input = &transfer->input,
        .output = &transfer->output,
        .size = PIECE_BYTES,
        .reserve = verifies ? request->tag_length : 0,
        .room = PIECE_BYTES + GROWTH,
        .threads = request->options.threads,
        .works_in_order = true,
        .job = &message,
        .work = crypt_piece,
    });
}
