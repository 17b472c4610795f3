#include "command/sealed/chunks.h"

#include <inttypes.h>
#include <openssl/err.h>

#include "command/common/library.h"
#include "command/common/pieces.h"
#include "command/common/pipeline.h"
#include "command/common/report.h"

enum {
    TEXT_BYTES = 65536,
    TAG_BYTES = 16,
    CHUNK_BYTES = TEXT_BYTES + TAG_BYTES,
    NONCE_BYTES = 12,
    CHUNKS_IN_PIECE = PIECE_BYTES / TEXT_BYTES,
    /* A piece's result follows its data. Not in place, since a failed chunk is tried again. */
    RESULT_OFFSET = CHUNKS_IN_PIECE * CHUNK_BYTES,
};

struct chunk {
    const uint8_t *data;
    size_t length;
    uint64_t number;
    bool is_last;
};

/* The piece's chunk that starts at `start`, where a full one has `size` bytes. */
static struct chunk chunk_at(const struct piece *piece, size_t start, size_t size)
{
    const size_t rest = piece->length - start;
    return (struct chunk){piece->data + start, rest < size ? rest : size,
                          (piece->offset + start) / size, piece->is_last && rest <= size};
}

/* Returns what final does, which when decrypting says whether the tag is right. */
static bool crypt_chunk(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk chunk, uint8_t *tag)
{
    uint8_t nonce[NONCE_BYTES] = {[NONCE_BYTES - 1] = chunk.is_last};
    int written = 0, rest;

    for (size_t i = 0; i < sizeof chunk.number; i++)
        nonce[NONCE_BYTES - 2 - i] = (uint8_t)(chunk.number >> 8 * i);
    require(EVP_CipherInit_ex2(context, NULL, NULL, nonce, -1, NULL) &&
            (!tag || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, tag) > 0) &&
            EVP_CipherUpdate(context, out, &written, chunk.data, (int)chunk.length));
    return EVP_CipherFinal_ex(context, out + written, &rest);
}

static void encrypt_piece(void *job, struct piece *piece, size_t thread)
{
    EVP_CIPHER_CTX *context = ((EVP_CIPHER_CTX **)job)[thread];
    uint8_t *out = piece->data + RESULT_OFFSET;
    size_t start = 0;

    piece->result = out;
    do {
        const struct chunk chunk = chunk_at(piece, start, TEXT_BYTES);
        uint8_t *tag = out + chunk.length;
        require(crypt_chunk(context, out, chunk, NULL) &&
                EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, tag) > 0);
        out = tag + TAG_BYTES;
        start += chunk.length;
    } while (start < piece->length);
    piece->result_length = (size_t)(out - piece->result);
}

static bool open_chunk(EVP_CIPHER_CTX *context, uint8_t *out, struct chunk chunk)
{
    /* Only an empty text has an empty chunk. */
    if (chunk.length < TAG_BYTES || (chunk.length == TAG_BYTES && chunk.number > 0))
        return false;
    chunk.length -= TAG_BYTES;
    return crypt_chunk(context, out, chunk, (uint8_t *)chunk.data + chunk.length);
}

/* A full chunk that opens under the other nonce is sound, and the file's end is what is wrong. */
static void diagnose(EVP_CIPHER_CTX *context, struct piece *piece, struct chunk chunk)
{
    const uint64_t offset = sizeof(struct header) + chunk.number * CHUNK_BYTES;
    uint8_t *out = piece->data + RESULT_OFFSET + piece->result_length;
    struct chunk other = chunk;

    other.is_last = !chunk.is_last;
    const bool is_sound = chunk.length == CHUNK_BYTES && open_chunk(context, out, other);
    ERR_clear_error();

    if (chunk.length == 0 || (is_sound && chunk.is_last)) {
        piece->result_length += is_sound ? TEXT_BYTES : 0;
        (void)snprintf(piece->fault, sizeof piece->fault,
                       "the file is cut short at a chunk boundary, after %" PRIu64
                       " bytes; get a whole copy",
                       offset + chunk.length);
    } else {
        (void)snprintf(piece->fault, sizeof piece->fault,
                       "the %s at offset %" PRIu64 " is %s; get another copy",
                       is_sound || chunk.is_last ? "last chunk" : "chunk", offset,
                       is_sound || chunk.is_last ? "damaged, cut short or extended" : "damaged");
    }
}

static void decrypt_piece(void *job, struct piece *piece, size_t thread)
{
    EVP_CIPHER_CTX *context = ((EVP_CIPHER_CTX **)job)[thread];
    uint8_t *out = piece->data + RESULT_OFFSET;
    size_t start = 0;

    piece->result = out;
    piece->result_length = 0;
    do {
        const struct chunk chunk = chunk_at(piece, start, CHUNK_BYTES);
        if (!open_chunk(context, out + piece->result_length, chunk)) {
            diagnose(context, piece, chunk);
            return;
        }
        piece->result_length += chunk.length - TAG_BYTES;
        start += chunk.length;
    } while (start < piece->length);
}

static void run(struct transfer *transfer, enum file_cipher cipher, const struct file_keys *keys,
                bool encrypting)
{
    const char *name = cipher == FILE_TWOFISH ? "TWOFISH-256-OCB" : "THREEFISH-512-OCB";
    const size_t threads = transfer->options->threads;
    EVP_CIPHER_CTX *contexts[MAX_THREADS];

    for (size_t i = 0; i < threads; i++) {
        contexts[i] = new_cipher_context(name, encrypting);
        require(EVP_CipherInit_ex2(contexts[i], NULL, keys->cipher, NULL, -1, NULL));
    }
    transfer_start(transfer);
    pieces_run(&(struct pieces){
        .input = &transfer->input,
        .output = &transfer->output,
        .size = CHUNKS_IN_PIECE * (encrypting ? TEXT_BYTES : CHUNK_BYTES),
        .room = 2 * RESULT_OFFSET,
        .threads = threads,
        .job = (void *)contexts,
        .work = encrypting ? encrypt_piece : decrypt_piece,
    });
    for (size_t i = 0; i < threads; i++)
        EVP_CIPHER_CTX_free(contexts[i]);
}

void encrypt_chunks(struct transfer *transfer, enum file_cipher cipher,
                    const struct file_keys *keys)
{
    run(transfer, cipher, keys, true);
}

void decrypt_chunks(struct transfer *transfer, enum file_cipher cipher,
                    const struct file_keys *keys)
{
    run(transfer, cipher, keys, false);
}
