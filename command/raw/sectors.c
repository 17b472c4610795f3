#include "command/raw/sectors.h"

#include <inttypes.h>

#include "command/common/pieces.h"
#include "command/common/pipeline.h"
#include "command/common/report.h"

enum {
    /* A sector of 512 bytes has 2^5 blocks. */
    BLOCK_SHIFT = 5,
};

struct iv {
    uint8_t bytes[SECTOR_IV_BYTES];
};

struct disk {
    const struct raw_request *request;
    EVP_CIPHER_CTX *ciphers[MAX_THREADS], *essivs[MAX_THREADS];
};

static struct iv iv_before_essiv(const struct raw_request *request, uint64_t offset)
{
    const uint64_t unit = request->counts_large_sectors ? request->sector_size : SECTOR_UNIT;
    const uint64_t n = request->first_sector + offset / unit;
    struct iv iv = {0};

    if (request->sector_iv == IV_BENBI) {
        store_be64(iv.bytes, n >> (64 - BLOCK_SHIFT));
        store_be64(iv.bytes + 8, (n << BLOCK_SHIFT) + 1);
    } else if (request->sector_iv != IV_NULL) {
        store_le64(iv.bytes, request->sector_iv == IV_PLAIN ? (uint32_t)n : n);
    }
    return iv;
}

static void describe_partial_sector(char *text, size_t room, uint64_t total, size_t sector_size)
{
    (void)snprintf(text, room,
                   "%" PRIu64 " bytes are not whole sectors of %zu; check --sector-size, --skip "
                   "and --length",
                   total, sector_size);
}

static void crypt_piece(void *job, struct piece *piece, size_t thread)
{
    const struct disk *disk = job;
    const size_t size = disk->request->sector_size, count = piece->length / size;
    struct iv ivs[PIECE_BYTES / SECTOR_UNIT];
    int written;

    for (size_t i = 0; i < count; i++)
        ivs[i] = iv_before_essiv(disk->request, piece->offset + i * size);
    if (disk->essivs[thread])
        require(EVP_EncryptUpdate(disk->essivs[thread], (uint8_t *)ivs, &written, (uint8_t *)ivs,
                                  (int)(count * sizeof ivs[0])));
    for (size_t i = 0; i < count; i++) {
        uint8_t *sector = piece->data + i * size;
        require(
            EVP_CipherInit_ex2(disk->ciphers[thread], NULL, NULL, (uint8_t *)&ivs[i], -1, NULL) &&
            EVP_CipherUpdate(disk->ciphers[thread], sector, &written, sector, (int)size));
    }
    piece->result_length = count * size;
    if (piece->length % size != 0)
        describe_partial_sector(piece->fault, sizeof piece->fault, piece->offset + piece->length,
                                size);
}

static EVP_CIPHER_CTX *new_essiv_context(const struct bytes *key)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library(), "TWOFISH-256-ECB", SEINE_ONLY);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    uint8_t hash[32];

    require(EVP_Q_digest(library(), "SHA256", NULL, key->data, key->length, hash, NULL) && cipher &&
            context && EVP_EncryptInit_ex2(context, cipher, hash, NULL, NULL));
    EVP_CIPHER_free(cipher);
    OPENSSL_cleanse(hash, sizeof hash);
    return context;
}

/* A known size is checked at once, so that no hours are spent first. */
static void check_whole_sectors(const struct input *input, size_t sector_size)
{
    char problem[160];

    if (input->expected == UNKNOWN_SIZE || input->expected % sector_size == 0)
        return;
    describe_partial_sector(problem, sizeof problem, input->expected, sector_size);
    fail(input->name, "%s", problem);
}

void crypt_sectors(struct transfer *transfer, const struct raw_request *request)
{
    const size_t threads = request->options.threads, sector = request->sector_size;
    const size_t size = sector < PIECE_BYTES ? PIECE_BYTES / sector * sector : sector;
    struct disk disk = {.request = request};

    check_whole_sectors(&transfer->input, sector);
    for (size_t i = 0; i < threads; i++) {
        disk.ciphers[i] = EVP_CIPHER_CTX_new();
        require(disk.ciphers[i] &&
                EVP_CIPHER_CTX_copy(disk.ciphers[i], request->message.lease.context));
        if (request->sector_iv == IV_ESSIV)
            disk.essivs[i] = new_essiv_context(&request->key);
    }
    pieces_run(&(struct pieces){
        .input = &transfer->input,
        .output = &transfer->output,
        .size = size,
        .room = size,
        .threads = threads,
        .job = &disk,
        .work = crypt_piece,
    });
    for (size_t i = 0; i < threads; i++) {
        EVP_CIPHER_CTX_free(disk.ciphers[i]);
        EVP_CIPHER_CTX_free(disk.essivs[i]);
    }
}
