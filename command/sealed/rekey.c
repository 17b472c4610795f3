/* seine rekey. */
#include "command/commands.h"
#include "command/common/report.h"
#include "command/common/transfer.h"
#include "command/sealed/chunk.h"
#include "command/sealed/unlock.h"

static const char help[] =
    "Usage: seine rekey [OPTION]... FILE\n"
    "\n"
    "Encrypts FILE again under a new password or key. FILE is replaced only once all of it\n"
    "is verified and the new file is on disk. No plaintext is written anywhere. A secret\n"
    "that no option gives is asked for on the terminal.\n"
    "\n"
    "The old secret:\n" SECRET_HELP "\n"
    "The new one:\n"
    "      --new-password-file FILE\n"
    "      --new-password-env NAME\n"
    "      --new-key-file FILE\n"
    "      --cipher NAME         twofish or threefish (default: the file's)\n"
    "      --cost N              10 to 20 (default: the file's, or 18 after a key file)\n"
    "\n" SHARED_HELP "\n"
    "Examples:\n"
    "  seine rekey notes.seine\n"
    "  seine rekey --key-file old.key --new-key-file new.key db.seine\n";

static const struct option names[] = {
    {"cipher", required_argument, NULL, OPTION_CIPHER},
    {"cost", required_argument, NULL, OPTION_COST},
    {"new-key-file", required_argument, NULL, OPTION_NEW_KEY_FILE},
    {"new-password-env", required_argument, NULL, OPTION_NEW_PASSWORD_ENV},
    {"new-password-file", required_argument, NULL, OPTION_NEW_PASSWORD_FILE},
    SEALED_OPTIONS,
    {0},
};

struct ciphers {
    struct chunk_cipher opener, sealer;
};

/* Each chunk keeps its place and its length, so the new one is written over the old. */
static void reseal_piece(void *job, struct piece *piece, size_t thread)
{
    const struct ciphers *ciphers = job;
    uint8_t *text = piece->data + SEALED_PIECE_BYTES;

    for (size_t i = 0; i < chunk_count(chunks_of(piece, CHUNK_BYTES)); i++) {
        const struct chunk chunk = chunk_at(chunks_of(piece, CHUNK_BYTES), i);
        const enum verdict verdict = chunk_open(ciphers->opener.contexts[thread], text, chunk);
        if (verdict != SOUND) {
            piece->result_length = i * CHUNK_BYTES;
            chunk_blame(piece, chunk, verdict);
            return;
        }
        chunk_seal(ciphers->sealer.contexts[thread], chunk.data,
                   (struct chunk){text, chunk.length - TAG_BYTES, chunk.number, chunk.is_last});
    }
}

static void reseal_input(struct transfer *transfer, struct file_keys *old_keys,
                         struct file_keys *new_keys)
{
    const size_t threads = transfer->options->threads;
    struct ciphers ciphers;

    chunk_cipher_start(&ciphers.opener, old_keys, false, threads);
    chunk_cipher_start(&ciphers.sealer, new_keys, true, threads);
    transfer_start(transfer);
    pieces_run(&(struct pieces){
        .input = &transfer->input,
        .output = &transfer->output,
        .size = SEALED_PIECE_BYTES,
        .room = SEALED_PIECE_BYTES + TEXT_BYTES,
        .threads = threads,
        .job = &ciphers,
        .work = reseal_piece,
    });
    chunk_cipher_end(&ciphers.opener);
    chunk_cipher_end(&ciphers.sealer);
}

/* A variable can be read only once, yet one may give both secrets, as when only the cost changes.
 */
static struct bytes read_new_secret(const struct request *request, const struct bytes *old)
{
    const char *first = request->secret.variable, *second = request->new_secret.variable;

    if (first && second && strcmp(first, second) == 0)
        return (struct bytes){duplicate(old->data, old->length), old->length};
    return source_read(&request->new_secret, request->path);
}

static void open_files(struct transfer *transfer, const struct request *request)
{
    const struct options *options = &request->options;

    if (!options->output) {
        transfer_open_in_place(transfer, options, request->path);
        return;
    }
    output_protect(options->output, source_file(&request->new_secret), "file with the new secret");
    transfer_open(transfer, options, request->path, source_file(&request->secret), CIPHERTEXT);
}

int rekey_command(int argc, char **argv)
{
    struct request request;
    struct transfer transfer;
    struct file_keys old_keys, new_keys;

    read_request(&request, names, help, argc, argv);
    if (!request.options.output && strcmp(request.path, "-") == 0)
        refuse_usage("name the file to replace, or an output with -o");
    unsigned cost = cost_for(&request, &request.new_secret, DEFAULT_COST);
    struct bytes secret = source_read(&request.secret, request.path);
    struct bytes new_secret = read_new_secret(&request, &secret);
    open_files(&transfer, &request);

    const struct header old = unlock(&old_keys, &transfer.input, &request, &secret, ", old");
    if (old.cost != KEY_FILE_COST)
        cost = cost_for(&request, &request.new_secret, old.cost);
    if (!new_secret.data)
        new_secret = ask_for(&request, ", new", true);
    const struct header header =
        new_file_keys(&new_keys, request.cipher ? request.cipher : old.cipher, cost, &new_secret);

    output_write(&transfer.output, &header, sizeof header);
    reseal_input(&transfer, &old_keys, &new_keys);
    transfer_finish(&transfer);
    return 0;
}
