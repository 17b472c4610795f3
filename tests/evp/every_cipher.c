/* What must hold for every listed cipher. */
#include "tests/support/sample.h"

enum {
    MOST_TEXT = 6000,
    ROOM = MOST_TEXT + 32,
};

/* A message and its encryption in one update. */
struct trial {
    struct sample sample;
    uint8_t texts[2][ROOM]; /* indexed by whether it is the input of an encryption */
    size_t lengths[2];
};

static void for_every_cipher(void (*check)(struct trial *trial, bool encrypting), size_t turns)
{
    static struct trial trial;
    for (const char *const *name = algorithm_names(OSSL_OP_CIPHER); *name; name++) {
        for (size_t turn = 0; turn < repetitions(turns) + 1; turn++) {
            const size_t most = strchr(strrchr(*name, '-'), '8') || turn % 2 ? 400 : MOST_TEXT;
            sample_init(&trial.sample, *name);
            trial.lengths[true] = sample_length(&trial.sample, turn == 0 ? 0 : random_below(most));
            random_fill(trial.texts[true], trial.lengths[true]);
            const int length = run_message(&trial.sample.message, true, trial.texts[false],
                                           trial.texts[true], trial.lengths[true]);
            assert_true(length >= 0);
            trial.lengths[false] = (size_t)length;
            check(&trial, true);
            check(&trial, false);
        }
    }
}

/* Finishes the message, of which `written` bytes are in `out`, and checks all of it. */
static void expect_ending(struct trial *trial, bool encrypting, EVP_CIPHER_CTX *context,
                          uint8_t *out, size_t written, const char *how)
{
    struct message message = trial->sample.message;
    const int last = end_message(context, &message, out + written);

    if (last < 0 || written + (size_t)last != trial->lengths[!encrypting])
        fail_msg("%s %s: %zu + %d bytes", message.name, how, written, last);
    expect_same(out, trial->texts[!encrypting], trial->lengths[!encrypting], "%s %s", message.name,
                how);
    expect_same(message.tag, trial->sample.message.tag, message.tag_length, "%s %s: tag",
                message.name, how);
}

static size_t next_piece(const struct sample *sample, size_t left)
{
    const size_t most = random_below(2) ? 3 * sample->block : left;
    return sample->takes_one_update ? left
                                    : min_size(left, (random_below(most + 1) + sample->piece - 1) /
                                                         sample->piece * sample->piece);
}

enum layout {
    APART,
    SAME_BUFFER, /* each piece is copied to where its output goes */
    TRAILING,    /* the whole message is in the output buffer from the start */
};

static void feed_in_pieces(struct trial *trial, bool encrypting, enum layout layout,
                           bool moves_to_copies)
{
    const uint8_t *in = trial->texts[encrypting];
    const size_t length = trial->lengths[encrypting];
    EVP_CIPHER_CTX *context = start_message(&trial->sample.message, encrypting, length);
    uint8_t out[ROOM];
    size_t done = 0, written = 0;

    memcpy(out, in, length);
    do {
        const size_t piece = next_piece(&trial->sample, length - done);
        int count;
        if (moves_to_copies) {
            EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
            assert_true(EVP_CIPHER_CTX_copy(copy, context));
            EVP_CIPHER_CTX_free(context);
            context = copy;
        }
        if (layout == SAME_BUFFER)
            memcpy(out + written, in + done, piece);
        const uint8_t *source = layout == APART      ? in + done
                                : layout == TRAILING ? out + done
                                                     : out + written;
        assert_true(EVP_CipherUpdate(context, out + written, &count, source, (int)piece));
        done += piece;
        written += (size_t)count;
    } while (done < length);
    expect_ending(trial, encrypting, context, out, written, "in pieces");
}

static void check_splits(struct trial *trial, bool encrypting)
{
    feed_in_pieces(trial, encrypting, APART, false);
}

static void check_in_place(struct trial *trial, bool encrypting)
{
    feed_in_pieces(trial, encrypting, SAME_BUFFER, false);
    feed_in_pieces(trial, encrypting, TRAILING, false);
}

static void check_copies(struct trial *trial, bool encrypting)
{
    feed_in_pieces(trial, encrypting, APART, true);
}

/* Sends the whole message through a context that has just been given its key and IV. */
static void expect_message(struct trial *trial, bool encrypting, EVP_CIPHER_CTX *context,
                           const char *how)
{
    struct message *message = &trial->sample.message;
    uint8_t out[ROOM];
    int written;

    if (message->tag_length > 0 && !encrypting)
        assert_int_equal(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG,
                                             (int)message->tag_length, message->tag),
                         1);
    if (trial->sample.mode == EVP_CIPH_CCM_MODE)
        assert_true(
            EVP_CipherUpdate(context, NULL, &written, NULL, (int)trial->lengths[encrypting]));
    /* Associated data in two pieces, where a piece is not a string of its own. */
    const int first = trial->sample.takes_one_update && !trial->sample.is_gcm_siv
                          ? 0
                          : (int)random_below(message->aad_length + 1);
    if (first > 0)
        assert_true(EVP_CipherUpdate(context, NULL, &written, message->aad, first));
    if (message->aad_length > 0)
        assert_true(EVP_CipherUpdate(context, NULL, &written, message->aad + first,
                                     (int)message->aad_length - first));
    assert_true(EVP_CipherUpdate(context, out, &written, trial->texts[encrypting],
                                 (int)trial->lengths[encrypting]));
    expect_ending(trial, encrypting, context, out, (size_t)written, how);
}

/* A context in the middle of some other message, perhaps in the other direction. */
static EVP_CIPHER_CTX *used_context(const struct trial *trial, bool same_key, bool same_iv)
{
    struct message other = trial->sample.message;
    uint8_t junk[MOST_TEXT / 10];
    const size_t length = sample_length(&trial->sample, 133);
    int written;

    random_fill(junk, sizeof junk);
    other.key = same_key ? other.key : junk;
    other.iv = same_iv || !other.iv ? other.iv : junk + 128;
    EVP_CIPHER_CTX *context =
        start_message(&other, trial->sample.takes_one_update || random_below(2), length);
    assert_true(EVP_CipherUpdate(context, junk, &written, junk, (int)length));
    return context;
}

static void check_orders_of_init(struct trial *trial, bool encrypting)
{
    const uint8_t *key = trial->sample.message.key, *iv = trial->sample.message.iv;
    const int mode = trial->sample.mode;
    /* These go back to their IV by themselves. CTR counts on, and an AEAD insists on a new one. */
    const bool keeps_iv = mode != EVP_CIPH_CTR_MODE && trial->sample.message.tag_length == 0;
    const bool repeats_keystream =
        mode == EVP_CIPH_CFB_MODE || mode == EVP_CIPH_OFB_MODE || trial->sample.is_skein;
    const struct {
        const char *how;
        bool applies, same_key, same_iv;
        const uint8_t *calls[2][2];
    } orders[] = {
        {"key and IV together", true, false, false, {{NULL, NULL}, {key, iv}}},
        {"key, then IV", true, false, false, {{key, NULL}, {NULL, iv}}},
        {"IV, then key", true, false, false, {{NULL, iv}, {key, NULL}}},
        {"only a new IV", !trial->sample.is_siv, true, false, {{NULL, iv}, {NULL, NULL}}},
        {"only a new key", keeps_iv, false, true, {{key, NULL}, {NULL, NULL}}},
        {"nothing new",
         keeps_iv && !(encrypting && repeats_keystream),
         true,
         true,
         {{NULL, NULL}, {NULL, NULL}}},
    };

    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (!orders[i].applies)
            continue;
        EVP_CIPHER_CTX *context = used_context(trial, orders[i].same_key, orders[i].same_iv);
        for (size_t call = 0; call < 2; call++)
            assert_true(EVP_CipherInit_ex2(context, NULL, orders[i].calls[call][0],
                                           orders[i].calls[call][1], encrypting, NULL));
        expect_message(trial, encrypting, context, orders[i].how);
    }
}

static void expect_rejected(struct trial *trial, const char *what)
{
    uint8_t out[ROOM] = {0};
    static const uint8_t zeros[ROOM];

    if (run_message(&trial->sample.message, false, out, trial->texts[false],
                    trial->lengths[false]) >= 0)
        fail_msg("%s accepted a changed %s", trial->sample.message.name, what);
    expect_error("authentication failed", "");
    if (trial->sample.takes_one_update)
        expect_same(out, zeros, sizeof out, "%s's output after a failure",
                    trial->sample.message.name);
}

static void flip_each_bit(struct trial *trial, uint8_t *bytes, size_t length, const char *what)
{
    const size_t stride = 64 / repetitions(64) * (length > 40 ? 37 : 1);
    for (size_t bit = 0; bit < 8 * length; bit += stride) {
        bytes[bit / 8] ^= 1 << bit % 8;
        expect_rejected(trial, what);
        bytes[bit / 8] ^= 1 << bit % 8;
    }
}

static void check_forgeries(struct trial *trial, bool encrypting)
{
    struct sample *sample = &trial->sample;
    if (encrypting || sample->message.tag_length == 0)
        return;
    flip_each_bit(trial, trial->texts[false], trial->lengths[false], "ciphertext");
    flip_each_bit(trial, sample->aad, sample->message.aad_length, "AAD");
    flip_each_bit(trial, sample->iv, sample->message.iv_length, "nonce");
    flip_each_bit(trial, sample->message.tag, sample->message.tag_length, "tag");
}

/* CTR is ECB over a counter that carries through any number of bytes, and wraps. */
static void counters_carry(void **state)
{
    static const char *const families[] = {"TWOFISH-128",   "TWOFISH-256",   "TWINE-80",
                                           "TWINE-128",     "THREEFISH-256", "THREEFISH-512",
                                           "THREEFISH-1024"};
    static const uint8_t zeros[4096];
    uint8_t counters[sizeof zeros], keystream[sizeof zeros];
    char ctr_name[32], ecb_name[32];
    struct sample sample;

    for (size_t i = 0; i < COUNT_OF(families); i++) {
        (void)snprintf(ctr_name, sizeof ctr_name, "%s-CTR", families[i]);
        (void)snprintf(ecb_name, sizeof ecb_name, "%s-ECB", families[i]);
        sample_init(&sample, ctr_name);
        sample.message.iv_length = sample.block;
        struct message ecb = {ecb_name, sample.key, .key_length = sample.message.key_length};
        for (size_t ones = 4; ones <= sample.block; ones *= 2) {
            memset(sample.iv + sample.block - ones, 0xff, ones);
            sample.iv[sample.block - 1] -= 5;
            memcpy(counters, sample.iv, sample.block);
            for (size_t at = sample.block; at < sizeof counters; at += sample.block) {
                memcpy(counters + at, counters + at - sample.block, sample.block);
                for (size_t byte = sample.block; byte-- > 0 && ++counters[at + byte] == 0;)
                    ;
            }
            assert_int_equal(run_message(&ecb, true, keystream, counters, sizeof counters),
                             sizeof counters);
            expect_ciphertext(&sample.message, zeros, sizeof zeros, keystream, sizeof keystream);
        }
    }
}

static void any_split_gives_the_same_output(void **state)
{
    for_every_cipher(check_splits, 20);
}

static void works_in_place(void **state)
{
    for_every_cipher(check_in_place, 10);
}

static void a_copy_carries_on_mid_stream(void **state)
{
    for_every_cipher(check_copies, 6);
}

static void init_works_in_any_order(void **state)
{
    for_every_cipher(check_orders_of_init, 4);
}

static void any_changed_bit_fails_authentication(void **state)
{
    for_every_cipher(check_forgeries, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_split_gives_the_same_output),
        cmocka_unit_test(works_in_place),
        cmocka_unit_test(a_copy_carries_on_mid_stream),
        cmocka_unit_test(init_works_in_any_order),
        cmocka_unit_test(any_changed_bit_fails_authentication),
        cmocka_unit_test(counters_carry),
    };
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
