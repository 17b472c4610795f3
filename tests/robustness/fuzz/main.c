/* libFuzzer's entry points: one script, on the portable kernels and then on the best ones. */
#include <openssl/err.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/robustness/fuzz/script.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    MAX_ALGORITHMS = 128
};

static struct kind {
    int operation;
    unsigned count;
    void (*play)(struct script *script);
    char names[MAX_ALGORITHMS][40];
} kinds[] = {
    {.operation = OSSL_OP_CIPHER, .play = play_cipher},
    {.operation = OSSL_OP_DIGEST, .play = play_digest},
    {.operation = OSSL_OP_MAC, .play = play_mac},
    {.operation = OSSL_OP_KDF, .play = play_kdf},
    {.operation = OSSL_OP_RAND, .play = play_rand},
};

/* The first is the reference. An empty level is the best. */
static struct setup {
    const char *level, *constant_time;
    OSSL_LIB_CTX *library;
} setups[] = {
    {"portable", "0", NULL}, {"", "0", NULL},     {"", "1", NULL},
    {"portable", "1", NULL}, {"avx2", "0", NULL}, {"ssse3", "0", NULL},
};

static OSSL_PROVIDER *load(struct setup *setup)
{
    setenv("SEINE_CPU", setup->level, 1);
    setenv("SEINE_CONSTANT_TIME", setup->constant_time, 1);
    setup->library = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *seine = OSSL_PROVIDER_load(setup->library, "seine");
    if (!seine || !OSSL_PROVIDER_load(setup->library, "default")) {
        ERR_print_errors_fp(stderr);
        exit(EXIT_FAILURE);
    }
    return seine;
}

static void list_algorithms(struct kind *kind, const OSSL_PROVIDER *seine)
{
    int no_store;
    const OSSL_ALGORITHM *row = OSSL_PROVIDER_query_operation(seine, kind->operation, &no_store);
    for (; row->algorithm_names && kind->count < MAX_ALGORITHMS; row++)
        (void)snprintf(kind->names[kind->count++], sizeof kind->names[0], "%.*s",
                       (int)strcspn(row->algorithm_names, ":"), row->algorithm_names);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const OSSL_PROVIDER *seine = load(&setups[0]);

    (void)argc, (void)argv;
    for (size_t i = 1; i < COUNT_OF(setups); i++)
        load(&setups[i]);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        list_algorithms(&kinds[i], seine);
    return 0;
}

static void play(const struct kind *kind, struct script script, const struct setup *setup)
{
    script.library = setup->library;
    transcript_begin(setup != &setups[0]);
    kind->play(&script);
    transcript_end(&script);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Ciphers have the most code, and the best kernels the most users. */
    static const size_t kind_odds[] = {0, 0, 0, 0, 0, 1, 1, 2, 3, 4};
    static const size_t setup_odds[] = {1, 1, 1, 1, 2, 3, 4, 5};
    struct script script = {.input = data, .input_left = size, .bytes_left = MAX_TREE_TEXT};
    const struct kind *kind = &kinds[kind_odds[choose(&script, COUNT_OF(kind_odds))]];
    const struct setup *other = &setups[setup_odds[choose(&script, COUNT_OF(setup_odds))]];

    script.algorithm = kind->names[choose(&script, kind->count)];
    play(kind, script, &setups[0]);
    play(kind, script, other);
    return 0;
}
