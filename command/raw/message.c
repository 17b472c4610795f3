/*
 * A message streams through in pieces where it can. Where it cannot, it is read into memory and
 * takes the same path, as one piece that is both first and last.
 */
#include "command/raw/message.h"

#include <inttypes.h>
#include <openssl/err.h>

#include "command/common/pieces.h"
#include "command/common/report.h"
#include "library/layer/held.h"

enum {
    MAX_HELD = 1024 * 1024 * 1024,
    LONG_PIPE = 16 * PIECE_BYTES,
};

_Static_assert((int)MAX_GROWTH <= (int)MAX_RESERVE,
               "the input can keep any tag for its last piece");

static const char *advice_on_length(const struct message *message)
{
    return message_has(message, SEINE_TRAIT_SECTORS)         ? "use --sector-size"
           : message_has(message, SEINE_TRAIT_TEXT_DECLARED) ? "use a shorter IV"
                                                             : "use OCB or EAX";
}

static void fail_on(const struct raw_request *request, enum reason reason)
{
    const struct message *message = &request->message;
    const struct keyed *keyed = message->keyed;
    const char *cipher = keyed->facts.name;

    switch (reason) {
    case ALL_WELL:
        return;
    case NO_MEMORY:
        fail(request->input_name, "out of memory, which must hold the whole text");
    case TEXT_TOO_LONG:
        fail(request->input_name, "%s takes at most %" PRIu64 " bytes under this IV; %s", cipher,
             message->lease.longest_text, advice_on_length(message));
    case KEY_WORN_OUT:
        fail(request->input_name,
             "%s encrypts at most %" PRIu64 " bytes under one key, or its small blocks could "
             "repeat and give the text away; use Twofish",
             cipher, keyed->facts.max_encrypted);
    case EMPTY_TEXT:
        fail(request->input_name, "%s cannot take an empty input", cipher);
    case PARTIAL_BLOCK:
        fail(request->input_name, "%" PRIu64 " bytes are not whole blocks of %zu; %s",
             message->checked, keyed->facts.block_size,
             message->encrypting ? "pad them, or use another mode"
                                 : "the data is cut short, or needs --skip or --length");
    case SHORTER_THAN_TAG:
        fail(request->input_name, "the input is shorter than its tag of %zu bytes",
             keyed->tag_length);
    case WRONG_TAG:
        fail(request->input_name,
             "authentication failed: the key, IV, --aad or --tag-length is wrong, or "
             "the data is damaged");
    case WRONG_PADDING:
        fail(request->input_name,
             "wrong padding: the key or IV is wrong, the data is damaged, or it needs "
             "another --padding");
    default:
        fail(request->input_name, "%s", libcrypto_reason());
    }
}

static void crypt_piece(void *argument, struct piece *piece, size_t thread)
{
    struct raw_request *request = argument;
    struct message *message = &request->message;

    (void)thread;
    fail_on(request, message_check(message, piece->offset + piece->length, piece->is_last));
    for (size_t i = 0; piece->offset == 0 && i < request->aad_count; i++)
        fail_on(request, message_authenticate(message, span_of(request->aad[i]), piece->length));
    fail_on(request, piece->is_last
                         ? message_finish(message, piece->data, &piece->result_length, piece->data,
                                          piece->length)
                         : message_update(message, piece->data, piece->data, piece->length));
}

/* Checks an input that is to be held against the lower of memory's limit and the mode's. */
static void check_held(struct raw_request *request, uint64_t size, bool is_whole)
{
    struct message *message = &request->message;

    if (size <= MAX_HELD + message_input_tag(message) || message->lease.longest_text < MAX_HELD)
        fail_on(request, message_check(message, size, is_whole));
    else if (message_has(message, SEINE_TRAIT_ONE_UPDATE))
        fail(request->input_name,
             "%s holds the whole text in memory, up to 1 GiB; take a part with --skip and "
             "--length, or use a mode that streams, such as OCB",
             message->keyed->facts.name);
    else
        fail(request->input_name,
             "the text is held in memory until its tag is verified, up to 1 GiB; "
             "write to a file with -o instead");
}

static void crypt_in_memory(struct raw_request *request, struct transfer *transfer)
{
    const struct message *message = &request->message;
    struct input *input = &transfer->input;
    struct held held = {0};
    bool is_last = false;

    if (input->expected != UNKNOWN_SIZE) {
        check_held(request, input->expected, true);
        fail_on(request, held_reserve(&held, message, (size_t)input->expected + PIECE_BYTES));
    }
    while (!is_last) {
        /* Each growth copies and wipes a text, whereas unused room costs only addresses. */
        if (held.length == LONG_PIPE && input->expected == UNKNOWN_SIZE && message->encrypting &&
            held_reserve(&held, message, MAX_HELD) == NO_MEMORY)
            ERR_clear_error();
        fail_on(request, held_reserve(&held, message, PIECE_BYTES));
        held.length += input_read_piece(input, held.data + held.length, PIECE_BYTES, 0, &is_last);
        input_check(input);
        check_held(request, held.length, false);
    }
    struct piece piece = {.data = held.data, .length = held.length, .is_last = true};
    crypt_piece(request, &piece, 0);
    output_write(&transfer->output, piece.data, piece.result_length);
    held_clear(&held);
}

void crypt_message(struct transfer *transfer, struct raw_request *request)
{
    const size_t tag = message_input_tag(&request->message);

    request->input_name = transfer->input.name;
    if (message_has(&request->message, SEINE_TRAIT_ONE_UPDATE) ||
        (tag > 0 && !output_is_provisional(&transfer->output))) {
        crypt_in_memory(request, transfer);
        return;
    }
    /* A known size is checked at once, so that no hours are spent first and nothing is written. */
    if (transfer->input.expected != UNKNOWN_SIZE)
        fail_on(request, message_check(&request->message, transfer->input.expected, true));
    pieces_run(&(struct pieces){
        .input = &transfer->input,
        .output = &transfer->output,
        .size = PIECE_BYTES,
        .reserve = tag,
        .room = PIECE_BYTES + MAX_GROWTH,
        .threads = request->options.threads,
        .works_in_order = true,
        .job = request,
        .work = crypt_piece,
    });
}
