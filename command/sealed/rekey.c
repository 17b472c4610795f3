/* seine rekey. */
#include <errno.h>

#include "command/commands.h"
#include "command/common/report.h"
#include "command/common/transfer.h"
#include "command/sealed/advice.h"
#include "command/sealed/ciphers.h"
#include "command/sealed/unlock.h"
#include "os/terminal.h"

static const char help[] =
    "Usage: seine rekey [OPTION]... FILE\n"
    "\n"
    "Encrypts FILE again under a new password or key. FILE is replaced only once all of it\n"
    "is verified and the new file is on disk. No plaintext is written anywhere. A secret\n"
    "that no option gives is asked for on the terminal. A file that is already under the\n"
    "new secret is verified and left, so the same call can be run again after a crash.\n"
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

struct resealing {
    struct ciphers openers, sealers;
    bool only_verifies;
};

/* Each chunk keeps its place and its length, so the new one is written over the old. */
static void reseal_piece(void *job, struct piece *piece, size_t thread)
{
    const struct resealing *resealing = job;
    const struct chunks chunks = chunks_of(piece, CHUNK_BYTES);
    uint8_t *text = piece->data + SEALED_PIECE_BYTES;

    for (size_t i = 0; i < chunk_count(chunks); i++) {
        const struct chunk chunk = chunk_at(chunks, i);
        enum verdict verdict;
        require(chunk_open(resealing->openers.contexts[thread], text, chunk, &verdict));
        if (verdict != SOUND) {
            piece->result_length = i * CHUNK_BYTES;
            blame_chunk(piece, chunk, verdict);
            return;
        }
        const struct chunk opened = {text, chunk.length - TAG_BYTES, chunk.number, chunk.is_last};
        if (!resealing->only_verifies)
            require(chunk_seal(resealing->sealers.contexts[thread], chunk.data, opened));
    }
}

/* Without new keys, this only verifies the input. */
static void reseal_input(struct transfer *transfer, struct file_keys *old_keys,
                         struct file_keys *new_keys)
{
    const size_t threads = transfer->options->threads;
    struct resealing resealing = {.only_verifies = !new_keys};

    ciphers_start(&resealing.openers, old_keys, false, threads);
    if (new_keys)
        ciphers_start(&resealing.sealers, new_keys, true, threads);
    transfer_start(transfer);
    pieces_run(&(struct pieces){
        .input = &transfer->input,
        .output = new_keys ? &transfer->output : NULL,
        .size = SEALED_PIECE_BYTES,
        .room = SEALED_PIECE_BYTES + TEXT_BYTES,
        .threads = threads,
        .job = &resealing,
        .work = reseal_piece,
    });
    ciphers_end(&resealing.openers);
    ciphers_end(&resealing.sealers);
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

/*
 * Returns whether it was the new secret that opened the file. Echo stays off while the new password
 * is still to come, since the user may type it before its prompt.
 */
static bool unlock_with_either(struct file_keys *keys, const struct input *input,
                               const struct header *header, const struct request *request,
                               struct bytes *secret, struct bytes *new_secret)
{
    const bool tries_old = is_secret_of_right_kind(&request->secret, header);

    if (tries_old && !secret->data)
        *secret = ask_for(request, &request->secret, ", old", false);
    if (new_secret->data)
        os_stop_asking();
    if (tries_old && unlock(keys, header, secret))
        return false;

    if (is_secret_of_right_kind(&request->new_secret, header)) {
        /* It is asked for twice here too, or a second copy typed ahead would go to the shell. */
        if (!new_secret->data)
            *new_secret = ask_for(request, &request->new_secret,
                                  ", which the old secret does not open; new", true);
        if (unlock(keys, header, new_secret))
            return true;
    }
    fail_to_unlock(input, header, &request->secret, secret, "");
}

static void verify_and_leave(struct transfer *transfer, struct file_keys *keys)
{
    /* The earlier run may have ended between its rename and the folder's sync. */
    if (!os_draft_settle(&transfer->output.draft))
        fail(transfer->input.name, "its folder cannot be synced: %s; keep the old secret",
             os_error_text(errno));
    output_abandon(&transfer->output);
    reseal_input(transfer, keys, NULL);
    input_check(&transfer->input);
    input_close(&transfer->input);
    progress_stop();
    complain(transfer->input.name, "already under the new secret; verified, and left as it is");
}

int rekey_command(int argc, char **argv)
{
    struct request request;
    struct transfer transfer;
    struct file_keys old_keys, new_keys;
    struct bytes secret, new_secret;

    read_request(&request, names, help, argc, argv);
    if (!request.options.output && strcmp(request.path, "-") == 0)
        refuse_usage("name the file to replace, or an output with -o");
    unsigned cost = cost_for(&request, &request.new_secret, DEFAULT_COST);
    source_read_both(&request.secret, &request.new_secret, request.path, &secret, &new_secret);
    source_check_new(&request.new_secret, &new_secret);
    open_files(&transfer, &request);

    const struct header old = read_header(&transfer.input, false);
    const bool is_under_new =
        unlock_with_either(&old_keys, &transfer.input, &old, &request, &secret, &new_secret);
    bytes_free(&secret);
    if (!new_secret.data)
        new_secret = ask_for(&request, &request.new_secret, ", new", true);
    os_stop_asking();

    const enum file_cipher cipher = request.cipher ? request.cipher : old.cipher;
    if (old.cost != KEY_FILE_COST)
        cost = cost_for(&request, &request.new_secret, old.cost);
    if (is_under_new && !request.options.output && cipher == old.cipher && cost == old.cost) {
        bytes_free(&new_secret);
        verify_and_leave(&transfer, &old_keys);
        return 0;
    }
    const struct header header = new_file_keys(&new_keys, cipher, cost, &new_secret);
    output_write(&transfer.output, &header, sizeof header);
    reseal_input(&transfer, &old_keys, &new_keys);
    transfer_finish(&transfer);
    return 0;
}
