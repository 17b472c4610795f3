/* seine decrypt. */
#include "command/commands.h"
#include "command/common/report.h"
#include "command/common/transfer.h"
#include "command/sealed/advice.h"
#include "command/sealed/mend.h"
#include "command/sealed/salvage.h"
#include "command/sealed/unlock.h"
#include "os/terminal.h"

static const char help[] =
    "Usage: seine decrypt [OPTION]... [FILE]\n"
    "\n"
    "Decrypts what 'seine encrypt' wrote. With no option for the secret, it asks for a\n"
    "password on the terminal. Nothing is written before it is verified, but on standard\n"
    "output the part before a fault has already gone out: check the exit status.\n"
    "\n" SECRET_HELP
    "      --skip BYTES          start this far into the text; K, M, G, T and 0x work\n"
    "      --length BYTES        give only this much of it, and verify only that\n"
    "      --salvage             go on past damage, name it, and write zeros for what is\n"
    "                            lost; the status is then 1, but the output is kept\n" SHARED_HELP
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

/* open_piece() puts this after a piece's data. */
struct opened {
    uint8_t text[PIECE_BYTES];
    enum verdict verdicts[CHUNKS_IN_PIECE];
};

struct reading {
    struct ciphers ciphers;
    struct range range;
    struct salvage *salvage; /* or NULL */
};

static struct opened *opened_of(const struct piece *piece)
{
    return (struct opened *)(piece->data + SEALED_PIECE_BYTES);
}

static void open_piece(void *job, struct piece *piece, size_t thread)
{
    const struct reading *reading = job;
    const struct chunks chunks = chunks_of(piece, CHUNK_BYTES);
    struct opened *opened = opened_of(piece);

    for (size_t i = 0; i < chunk_count(chunks); i++)
        require(chunk_open(reading->ciphers.contexts[thread], opened->text + i * TEXT_BYTES,
                           chunk_at(chunks, i), &opened->verdicts[i]));
}

/* Damage before the range does not matter to it, and nor does a wrong end after it. */
static bool hurts(struct range range, struct chunk chunk, enum verdict verdict)
{
    if (verdict == DAMAGED)
        return chunk.is_last || range_of(chunk).end > range.start;
    return verdict != SOUND && range.end > range_of(chunk).end;
}

/* Returns whether the chunk's text goes out, and sets the piece's fault if none may follow. */
static bool judge(struct range range, struct piece *piece, struct chunk chunk, enum verdict verdict)
{
    const bool is_hurt = hurts(range, chunk, verdict);

    if (range_overshoots(range, chunk) && (!is_hurt || chunk.length == 0)) {
        struct text fault = text_in(piece->fault, sizeof piece->fault);
        text_add(&fault, input_error_text(INPUT_TOO_SHORT));
    } else if (is_hurt) {
        /* Reading stops at the range's end, so a full chunk there need not be the file's last. */
        chunk.is_last &= range.end > range_of(chunk).end || chunk.length < CHUNK_BYTES;
        blame_chunk(piece, chunk, verdict);
    }
    return !is_hurt || verdict == SOUND_BUT_NOT_THE_END;
}

static void review_piece(void *job, struct piece *piece)
{
    const struct reading *reading = job;
    const struct chunks chunks = chunks_of(piece, CHUNK_BYTES);
    const struct opened *opened = opened_of(piece);
    const uint64_t start = range_of(chunk_at(chunks, 0)).start;
    struct range good = {start, start};

    for (size_t i = 0; i < chunk_count(chunks) && !*piece->fault; i++)
        if (judge(reading->range, piece, chunk_at(chunks, i), opened->verdicts[i]))
            good.end = range_of(chunk_at(chunks, i)).end;
    const struct range given = range_common(good, reading->range);
    piece->result_length = (size_t)(given.end - given.start);
    piece->result = opened->text + (piece->result_length > 0 ? given.start - start : 0);
}

static void salvage_piece(void *job, struct piece *piece)
{
    const struct reading *reading = job;
    const struct chunks chunks = chunks_of(piece, CHUNK_BYTES);
    const struct opened *opened = opened_of(piece);

    for (size_t i = 0; i < chunk_count(chunks); i++)
        salvage_add(reading->salvage, chunk_at(chunks, i), opened->verdicts[i],
                    opened->text + i * TEXT_BYTES);
}

static void open_chunks(struct transfer *transfer, struct file_keys *keys, struct range range,
                        struct salvage *salvage)
{
    struct reading reading = {.range = range, .salvage = salvage};

    ciphers_start(&reading.ciphers, keys, false, transfer->options->threads);
    const uint64_t offset = range_approach(range, &transfer->input);
    transfer_start(transfer);
    pieces_run(&(struct pieces){
        .input = &transfer->input,
        .output = salvage ? NULL : &transfer->output,
        .size = SEALED_PIECE_BYTES,
        .room = SEALED_PIECE_BYTES + sizeof(struct opened),
        .offset = offset,
        .threads = transfer->options->threads,
        .job = &reading,
        .work = open_piece,
        .review = salvage ? salvage_piece : review_piece,
    });
    if (salvage)
        salvage_finish(salvage, reading.ciphers.contexts[0]);
    ciphers_end(&reading.ciphers);
}

static void ask_if_missing(const struct request *request, struct bytes *secret)
{
    if (!secret->data)
        *secret = ask_for(request, &request->secret, "", false);
    os_stop_asking();
}

static void find_keys(struct file_keys *keys, struct input *input, const struct request *request,
                      struct bytes *secret)
{
    const struct header header = read_header(input, false);

    if (is_secret_of_right_kind(&request->secret, &header)) {
        ask_if_missing(request, secret);
        if (unlock(keys, &header, secret))
            return;
    }
    fail_to_unlock(input, &header, &request->secret, secret, "");
}

/* Returns whether the header is damaged, which it has then reported. */
static bool salvage_keys(struct file_keys *keys, struct input *input, const struct request *request,
                         struct bytes *secret)
{
    const struct header header = read_header(input, true);

    ask_if_missing(request, secret);
    input_salvage(input, CHUNK_BYTES);
    switch (mend_header(keys, &header, secret, !request->secret.key_file, input)) {
    case HEADER_WAS_SOUND:
        return false;
    case FIELDS_WERE_MENDED:
        complain(input->name, "damaged header: its first 16 bytes are wrong, and were worked out");
        return true;
    case CHECK_WAS_PASSED_OVER:
        complain(input->name, "damaged header: its check value is wrong, so nothing shows that "
                              "the file was written for this secret alone");
        return true;
    case COSTS_WERE_LEFT_OUT:
        fail_to_unlock(input, &header, &request->secret, secret,
                       "; scrypt lacked the memory to try every cost, which takes 1 GiB");
    default:
        fail_to_unlock(input, &header, &request->secret, secret,
                       "; --salvage cannot recover from a damaged header if the damage is in its "
                       "salt, bytes 16 to 47");
    }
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
    /* The tags vouch for the input, so a new link, name or mode need not fail a long restore. */
    transfer.input.facts.touched = 0;

    const struct range range = range_from(request.skip, request.length);
    struct salvage salvage = {
        .input = &transfer.input, .output = &transfer.output, .wanted = range};
    if (request.salvages)
        salvage.has_complained = salvage_keys(&keys, &transfer.input, &request, &secret);
    else
        find_keys(&keys, &transfer.input, &request, &secret);
    bytes_free(&secret);

    open_chunks(&transfer, &keys, range, request.salvages ? &salvage : NULL);
    transfer_finish(&transfer);
    return salvage.has_complained;
}
