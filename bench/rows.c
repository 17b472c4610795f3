#include "bench/rows.h"

enum {
    USUAL = 16384
};

#define AGAINST(rival, work, name)                                                                 \
    {                                                                                              \
        .peer = (rival), .algorithm = (work), .label = (name)                                      \
    }

/* A library that was not found at build time drops out. */
#ifdef HAVE_GCRYPT
#define GCRYPT &gcrypt_peer
#else
#define GCRYPT NULL
#endif
#ifdef HAVE_BOTAN
#define BOTAN &botan_peer
#else
#define BOTAN NULL
#endif
#ifdef HAVE_CRYPTOPP
#define CRYPTOPP &cryptopp_peer
#else
#define CRYPTOPP NULL
#endif
#define GCRYPT_CTR AGAINST(GCRYPT, "TWOFISH-256-CTR", "libgcrypt CTR")

const struct row rows[] = {
    {"Twofish ECB", "TWOFISH-256-ECB", .pattern = STREAM, USUAL, .sweeps = true,
     .yardsticks = {GCRYPT_CTR}},
    {"Twofish CTR", "TWOFISH-256-CTR", .pattern = STREAM, USUAL, .sweeps = true, .in_chart = true},
    {"Twofish CTR, one stream", "TWOFISH-256-CTR", .pattern = STREAM, 16},
    {"Twofish CTR, one stream", "TWOFISH-256-CTR", .pattern = STREAM, 64},
    {"Twofish CTR, one stream", "TWOFISH-256-CTR", .pattern = STREAM, 256},
    {"Twofish CTR, messages", "TWOFISH-256-CTR", .pattern = MESSAGES, 16},
    {"Twofish CTR, messages", "TWOFISH-256-CTR", .pattern = MESSAGES, 64},
    {"Twofish CTR, messages", "TWOFISH-256-CTR", .pattern = MESSAGES, 256},
    {"Twofish CBC decryption", "TWOFISH-256-CBC", .pattern = STREAM, USUAL, .decrypting = true,
     .sweeps = true, .in_chart = true, .yardsticks = {GCRYPT_CTR}},
    {"Twofish CFB decryption", "TWOFISH-256-CFB", .pattern = STREAM, USUAL, .decrypting = true,
     .sweeps = true, .yardsticks = {GCRYPT_CTR}},
    {"Twofish CBC encryption", "TWOFISH-256-CBC", .pattern = STREAM, USUAL, .sweeps = true,
     .in_chart = true},
    {"Twofish CFB encryption", "TWOFISH-256-CFB", .pattern = STREAM, USUAL, .sweeps = true},
    {"Twofish OFB", "TWOFISH-256-OFB", .pattern = STREAM, USUAL, .sweeps = true},
    {"Twofish CFB8 encryption", "TWOFISH-256-CFB8", .pattern = STREAM, 1024},
    {"Twofish XTS", "TWOFISH-256-XTS", .pattern = MESSAGES, USUAL, .sweeps = true, .in_chart = true,
     .yardsticks = {GCRYPT_CTR}},
    {"Twofish XTS, sectors", "TWOFISH-256-XTS", .pattern = MESSAGES, 512},
    {"Twofish XTS, sectors", "TWOFISH-256-XTS", .pattern = MESSAGES, 4096},
    {"Twofish LRW", "TWOFISH-256-LRW", .pattern = MESSAGES, USUAL,
     .yardsticks = {AGAINST(&seine_peer, "TWOFISH-256-XTS", "Seine's XTS")}},
    {"Twofish GCM", "TWOFISH-256-GCM", .pattern = MESSAGES, USUAL, .sweeps = true,
     .in_chart = true},
    {"Twofish GCM, packets", "TWOFISH-256-GCM", .pattern = MESSAGES, 48},
    {"Twofish GCM, packets", "TWOFISH-256-GCM", .pattern = MESSAGES, 64},
    {"Twofish GCM, packets", "TWOFISH-256-GCM", .pattern = MESSAGES, 112},
    {"Twofish GCM, packets", "TWOFISH-256-GCM", .pattern = MESSAGES, 1400},
    {"Twofish GCM-SIV", "TWOFISH-256-GCM-SIV", .pattern = MESSAGES, USUAL, .in_chart = true,
     .yardsticks = {AGAINST(&seine_peer, "TWOFISH-256-GCM", "Seine's GCM")}},
    {"Twofish OCB", "TWOFISH-256-OCB", .pattern = MESSAGES, USUAL, .in_chart = true},
    {"Twofish OCB, packets", "TWOFISH-256-OCB", .pattern = MESSAGES, 48},
    {"Twofish CCM", "TWOFISH-256-CCM", .pattern = MESSAGES, USUAL, .in_chart = true},
    {"Twofish CCM, packets", "TWOFISH-256-CCM", .pattern = MESSAGES, 48},
    {"Twofish EAX", "TWOFISH-256-EAX", .pattern = MESSAGES, USUAL},
    {"Twofish EAX, packets", "TWOFISH-256-EAX", .pattern = MESSAGES, 48},
    {"Twofish SIV", "TWOFISH-256-SIV", .pattern = MESSAGES, USUAL},
    {"Twofish key wrap", "TWOFISH-256-WRAP", .pattern = MESSAGES, 32},
    {"Twofish CMAC", "TWOFISH-256-CMAC", .pattern = MESSAGES, USUAL,
     .yardsticks = {AGAINST(&seine_peer, "TWOFISH-256-CBC", "Seine's CBC encryption")}},
    {"Twofish, new key and CTR", "TWOFISH-256-CTR", .pattern = NEW_KEYS, 16, .in_chart = true},
    {"Threefish-256 CTR", "THREEFISH-256-CTR", .pattern = STREAM, USUAL, .in_chart = true,
     .yardsticks = {AGAINST(CRYPTOPP, "THREEFISH-256-ECB", "Crypto++ ECB")}},
    {"Threefish-512 CTR", "THREEFISH-512-CTR", .pattern = STREAM, USUAL, .sweeps = true,
     .in_chart = true},
    {"Threefish-1024 CTR", "THREEFISH-1024-CTR", .pattern = STREAM, USUAL, .in_chart = true,
     .yardsticks = {AGAINST(CRYPTOPP, "THREEFISH-1024-ECB", "Crypto++ ECB")}},
    {"Threefish-512 OCB", "THREEFISH-512-OCB", .pattern = MESSAGES, USUAL, .in_chart = true,
     .yardsticks = {AGAINST(&seine_peer, "THREEFISH-512-CTR", "Seine's CTR")}},
    {"Threefish-512 CBC encryption", "THREEFISH-512-CBC", .pattern = STREAM, USUAL},
    {"Skein-512 stream", "SKEIN-512-STREAM", .pattern = STREAM, USUAL,
     .yardsticks = {AGAINST(BOTAN, "THREEFISH-512-CTR", "Botan Threefish-512 CTR")}},
    {"Skein-256", "SKEIN-256-256", .pattern = MESSAGES, USUAL,
     .yardsticks = {AGAINST(&openssl_peer, "SHA512", "SHA-512")}},
    {"Skein-512", "SKEIN-512-512", .pattern = MESSAGES, USUAL, .sweeps = true, .in_chart = true,
     .yardsticks = {AGAINST(&openssl_peer, "SHA256", "SHA-256"),
                    AGAINST(&openssl_peer, "SHA512", "SHA-512"),
                    AGAINST(&openssl_peer, "BLAKE2B512", "BLAKE2b")}},
    {"Skein-1024", "SKEIN-1024-512", .pattern = MESSAGES, USUAL,
     .yardsticks = {AGAINST(&openssl_peer, "SHA512", "SHA-512")}},
    {"Skein-512 tree", "SKEIN-512-512-TREE", .pattern = STREAM, 8192,
     .yardsticks = {AGAINST(BOTAN, "SKEIN-512-512", "Botan Skein-512")}},
    {"Skein-512 tree", "SKEIN-512-512-TREE", .pattern = STREAM, USUAL, .in_chart = true,
     .yardsticks = {AGAINST(BOTAN, "SKEIN-512-512", "Botan Skein-512"),
                    AGAINST(&openssl_peer, "SHA256", "SHA-256"),
                    AGAINST(&openssl_peer, "SHA512", "SHA-512"),
                    AGAINST(&openssl_peer, "BLAKE2B512", "BLAKE2b")}},
    {"Skein-512 tree, 2 threads", "SKEIN-512-512-TREE", .pattern = MESSAGES, 64 << 20,
     .two_threads = true, .yardsticks = {AGAINST(&seine_peer, "SKEIN-512-512-TREE", "1 thread")}},
    {"TWINE CTR", "TWINE-128-CTR", .pattern = STREAM, USUAL, .sweeps = true, .in_chart = true,
     .yardsticks = {AGAINST(&twine_paper_peer, "TWINE-128-CTR", "paper's method"),
                    AGAINST(&openssl_peer, "CHACHA20", "ChaCha20")}},
    {"TWINE CBC decryption", "TWINE-128-CBC", .pattern = STREAM, USUAL, .decrypting = true,
     .yardsticks = {AGAINST(&twine_paper_peer, "TWINE-128-CBC", "paper's method"),
                    AGAINST(&openssl_peer, "CHACHA20", "ChaCha20")}},
    {"TWINE CBC encryption", "TWINE-128-CBC", .pattern = STREAM, USUAL,
     .yardsticks = {AGAINST(&twine_paper_peer, "TWINE-128-CBC", "paper's method")}},
    {"TWINE CMAC", "TWINE-128-CMAC", .pattern = MESSAGES, USUAL,
     .yardsticks = {AGAINST(&seine_peer, "TWINE-128-CBC", "Seine's CBC encryption")}},
    {"TWINE-80, new key and CTR", "TWINE-80-CTR", .pattern = NEW_KEYS, 32,
     .yardsticks = {AGAINST(&openssl_peer, "AES-128-CTR", "AES-128-CTR")}},
    {"TWINE-128, new key and CTR", "TWINE-128-CTR", .pattern = NEW_KEYS, 32,
     .yardsticks = {AGAINST(&openssl_peer, "AES-128-CTR", "AES-128-CTR")}},
    {0},
};

struct result race_row(const struct row *row, size_t size, bool is_brief)
{
    const struct peer *seine = row->two_threads ? &seine_two_threads_peer : &seine_peer;
    struct race race = {{AGAINST(seine, row->algorithm, seine->name)},
                        row->pattern,
                        size,
                        row->decrypting,
                        is_brief};
    size_t count = 1;

    for (const struct peer *const *peer = library_peers; *peer; peer++)
        race.contenders[count++] = (struct contender)AGAINST(*peer, row->algorithm, (*peer)->name);
    for (size_t i = 0; i < MAX_YARDSTICKS; i++)
        race.contenders[count++] = row->yardsticks[i];
    return race_run(&race);
}

struct result race_row_against_other_module(const struct row *row, size_t size)
{
    const struct peer *seine = row->two_threads ? &seine_two_threads_peer : &seine_peer;
    return race_run(&(struct race){{AGAINST(seine, row->algorithm, "this module"),
                                    {seine, row->algorithm, "the other module", OTHER_MODULE}},
                                   row->pattern,
                                   size,
                                   .decrypting = row->decrypting});
}
