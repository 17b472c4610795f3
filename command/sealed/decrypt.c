/* seine decrypt. */
#include "command/commands.h"
#include "command/common/report.h"
#include "command/common/transfer.h"
#include "command/sealed/losses.h"
#include "command/sealed/unlock.h"

static const char help[] =
    "Usage: seine decrypt [OPTION]... [FILE]\n"
    "\n"
    "Decrypts what 'seine encrypt' wrote. With no option for the secret, it asks for a\n"
    "password on the terminal. Nothing is written before it is verified, but on standard\n"
    "output the part before a fault has already gone out: check the exit status.\n"
    "\n" SECRET_HELP
    "      --skip BYTES          start this far into the text; K, M, G, T and 0x work\n"
    "      --length BYTES        give only this much of it, and verify only that\n"
    "      --salvage             write zeros for damaged parts, name them, and go on; the\n"
    "                            status is then 1, and FILE stays, but replaces none\n" SHARED_HELP
    "\n"
    "Examples:\n"
    "  seine decrypt notes.seine -o notes.txt\n"
    "  seine decrypt --password-file pw photos.seine | tar x\n"
    "  seine decrypt --key-file backup.key db.seine >/dev/null && echo intact\n"
    "  seine decrypt --key-file backup.key --skip 3G --length 1M disk.seine -o part\n";

static const struct option names[] = {
    {"length", required_argument, NULL, OPTION_LENGTH},
    {"salvage", no_argument, NULL, OPTION_SALVAGE},
    {"skip", required_argument, NULL, OPTION_SKIP},
    SEALED_OPTIONS,
    {0},
};

/* What open_piece() leaves behind a piece's data. */
struct opened {
    uint8_t text[PIECE_BYTES];
    enum verdict verdicts[CHUNKS_IN_PIECE];
};

struct reading {
    struct chunk_cipher cipher;
    struct range range;
    struct losses *losses; /* NULL unless it is a salvage */
    bool has_ended;
};

static struct opened *opened_of(const struct piece *piece)
{
    return (struct opened *)(piece->data + SEALED_PIECE_BYTES);
}

static void open_piece(void *job, struct piece *piece, size_t thread)
{
    const struct reading *reading = job;
    struct opened *opened = opened_of(piece);

    for (size_t i = 0; i < chunk_count(chunks_of(piece, CHUNK_BYTES)); i++)
        opened->verdicts[i] =
            chunk_open(reading->cipher.contexts[thread], opened->text + i * TEXT_BYTES,
                       chunk_at(chunks_of(piece, CHUNK_BYTES), i));
}

/* Returns whether the chunk's text goes out, and notes when none may follow. */
static bool judge(struct reading *reading, struct piece *piece, struct chunk chunk,
                  enum verdict verdict)
{
    const struct range range = reading->range;
    const bool is_hurt = range_is_hurt(range, chunk, verdict);

    if (reading->losses && (is_hurt || range_overshoots(range, chunk))) {
        losses_add(reading->losses, range, chunk, verdict);
        reading->has_ended = verdict == SOUND_BUT_FOLLOWED;
        return true;
    }
    if (range_overshoots(range, chunk) && (!is_hurt || chunk.length == 0)) {
        struct text fault = text_in(piece->fault, sizeof piece->fault);
        text_add(&fault, input_error_text(INPUT_TOO_SHORT));
    } else if (is_hurt) {
        /* A full chunk is the last that was read, but need not be the file's. */
        chunk.is_last &= range.end > range_of(chunk).end || chunk.length < CHUNK_BYTES;
        chunk_blame(piece, chunk, verdict);
    }
    reading->has_ended = *piece->fault != '\0';
    return !is_hurt || verdict == SOUND_BUT_NOT_THE_END;
}

static void review_piece(void *job, struct piece *piece)
{
    struct reading *reading = job;
    const struct opened *opened = opened_of(piece);
    const uint64_t start = range_of(chunk_at(chunks_of(piece, CHUNK_BYTES), 0)).start;
    struct range good = {start, start};

    for (size_t i = 0; i < chunk_count(chunks_of(piece, CHUNK_BYTES)) && !reading->has_ended; i++) {
        const struct chunk chunk = chunk_at(chunks_of(piece, CHUNK_BYTES), i);
        if (judge(reading, piece, chunk, opened->verdicts[i]))
            good.end = range_of(chunk).end;
    }
    const struct range given = range_common(good, reading->range);
    piece->result_length = (size_t)(given.end - given.start);
    piece->result = opened->text + (piece->result_length > 0 ? given.start - start : 0);
}

static void open_input(struct transfer *transfer, struct file_keys *keys, struct range range,
                       struct losses *losses)
{
    struct reading reading = {.range = range, .losses = losses};

    chunk_cipher_start(&reading.cipher, keys, false, transfer->options->threads);
    if (losses)
        input_salvage(&transfer->input, CHUNK_BYTES);
    const uint64_t offset = range_approach(range, &transfer->input);
    transfer_start(transfer);
    pieces_run(&(struct pieces){
        .input = &transfer->input,
        .output = &transfer->output,
        .size = SEALED_PIECE_BYTES,
        .room = SEALED_PIECE_BYTES + sizeof(struct opened),
        .offset = offset,
        .threads = transfer->options->threads,
        .job = &reading,
        .work = open_piece,
        .review = review_piece,
    });
    chunk_cipher_end(&reading.cipher);
    if (losses)
        losses_finish(losses, &transfer->input);
}

int decrypt_command(int argc, char **argv)
{
    struct request request;
    struct transfer transfer;
    struct file_keys keys;

    read_request(&request, names, help, argc, argv);
    if (request.salvages)
        request.options.existing = EXISTING_ALWAYS_STAYS;
    struct bytes secret = source_read(&request.secret, request.path);
    transfer_open(&transfer, &request.options, request.path, source_file(&request.secret),
                  PLAINTEXT);
    (void)unlock(&keys, &transfer.input, &request, &secret, "");

    struct losses losses = {.name = transfer.input.name};
    open_input(&transfer, &keys, range_from(request.skip, request.length),
               request.salvages ? &losses : NULL);
    transfer_finish(&transfer);
    return losses.has_any;
}
