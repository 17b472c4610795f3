/* seine encrypt. */
#include "command/commands.h"
#include "command/common/report.h"
#include "command/common/transfer.h"
#include "command/sealed/ciphers.h"
#include "command/sealed/keys.h"
#include "command/sealed/request.h"
#include "os/terminal.h"

static const char help[] =
    "Usage: seine encrypt [OPTION]... [FILE]\n"
    "       seine encrypt [OPTION]... --from-command -- COMMAND [ARG]...\n"
    "\n"
    "Encrypts FILE, or standard input, so that any change is detected. With no option for\n"
    "the secret, it asks for a password on the terminal.\n"
    "\n" SECRET_HELP
    "      --from-command        encrypt COMMAND's output, and fail if COMMAND does\n"
    "      --cipher NAME         twofish (the default) or threefish\n"
    "      --cost N              scrypt takes 2^N KiB for each guess at the password:\n"
    "                            10 to 20 (default 18, which is 256 MiB)\n" SHARED_HELP "\n"
    "Examples:\n"
    "  seine encrypt notes.txt -o notes.seine\n"
    "  seine encrypt --password-file pw -o photos.seine --from-command -- tar c photos\n"
    "  seine keygen -o backup.key    # once; it never replaces a key\n"
    "  seine encrypt --key-file backup.key db -o db.seine\n";

static const struct option names[] = {
    {"cipher", required_argument, NULL, OPTION_CIPHER},
    {"cost", required_argument, NULL, OPTION_COST},
    {"from-command", no_argument, NULL, OPTION_FROM_COMMAND},
    SEALED_OPTIONS,
    {0},
};

static void seal_piece(void *job, struct piece *piece, size_t thread)
{
    const struct ciphers *ciphers = job;
    const size_t count = chunk_count(chunks_of(piece, TEXT_BYTES));
    uint8_t *out = piece->data + PIECE_BYTES;

    for (size_t i = 0; i < count; i++)
        require(chunk_seal(ciphers->contexts[thread], out + i * CHUNK_BYTES,
                           chunk_at(chunks_of(piece, TEXT_BYTES), i)));
    piece->result = out;
    piece->result_length = piece->length + count * TAG_BYTES;
}

static void seal_input(struct transfer *transfer, struct file_keys *keys)
{
    struct ciphers ciphers;

    ciphers_start(&ciphers, keys, true, transfer->options->threads);
    transfer_start(transfer);
    pieces_run(&(struct pieces){
        .input = &transfer->input,
        .output = &transfer->output,
        .size = PIECE_BYTES,
        .room = PIECE_BYTES + SEALED_PIECE_BYTES,
        .threads = transfer->options->threads,
        .job = &ciphers,
        .work = seal_piece,
    });
    ciphers_end(&ciphers);
}

int encrypt_command(int argc, char **argv)
{
    struct request request;
    struct transfer transfer;
    struct file_keys keys;

    read_request(&request, names, help, argc, argv);
    const unsigned cost = cost_for(&request, &request.secret, DEFAULT_COST);
    const char *secret_file = source_file(&request.secret);
    struct bytes secret = source_read(&request.secret, request.path);
    source_check_new(&request.secret, &secret);
    transfer_open(&transfer, &request.options, request.path, secret_file, CIPHERTEXT);
    if (!secret.data && input_is_piped(&transfer.input))
        os_let_upstream_ask(transfer.input.file);
    if (!secret.data)
        secret = ask_for(&request, &request.secret, "", true);
    os_stop_asking();

    const struct header header =
        new_file_keys(&keys, request.cipher ? request.cipher : FILE_TWOFISH, cost, &secret);
    if (!request.path)
        input_run(&transfer.input, request.options.operands, secret_file);
    output_write(&transfer.output, &header, sizeof header);
    seal_input(&transfer, &keys);
    transfer_finish(&transfer);
    return 0;
}
