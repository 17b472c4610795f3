/*
 * Every cipher keeps within the room that it is given. EVP always claims enough, so this calls
 * the provider's own functions.
 */
#include <openssl/core_dispatch.h>
#include <stdlib.h>

#include "tests/support/sample.h"

enum {
    WHOLE_BLOCKS = 128,
    ROOM = 2 * WHOLE_BLOCKS,
    UNTOUCHED = 0x5c,
};

struct calls {
    OSSL_FUNC_cipher_newctx_fn *new_context;
    OSSL_FUNC_cipher_freectx_fn *free_context;
    OSSL_FUNC_cipher_encrypt_init_fn *init[2]; /* indexed by whether it encrypts */
    OSSL_FUNC_cipher_update_fn *update, *one_shot;
    OSSL_FUNC_cipher_final_fn *finish;
};

static OSSL_PROVIDER *provider;

static struct calls calls_in(const OSSL_DISPATCH *table)
{
    struct calls calls = {0};

    for (; table->function_id; table++) {
        if (table->function_id == OSSL_FUNC_CIPHER_NEWCTX)
            calls.new_context = OSSL_FUNC_cipher_newctx(table);
        else if (table->function_id == OSSL_FUNC_CIPHER_FREECTX)
            calls.free_context = OSSL_FUNC_cipher_freectx(table);
        else if (table->function_id == OSSL_FUNC_CIPHER_DECRYPT_INIT)
            calls.init[false] = OSSL_FUNC_cipher_decrypt_init(table);
        else if (table->function_id == OSSL_FUNC_CIPHER_ENCRYPT_INIT)
            calls.init[true] = OSSL_FUNC_cipher_encrypt_init(table);
        else if (table->function_id == OSSL_FUNC_CIPHER_UPDATE)
            calls.update = OSSL_FUNC_cipher_update(table);
        else if (table->function_id == OSSL_FUNC_CIPHER_CIPHER)
            calls.one_shot = OSSL_FUNC_cipher_cipher(table);
        else if (table->function_id == OSSL_FUNC_CIPHER_FINAL)
            calls.finish = OSSL_FUNC_cipher_final(table);
    }
    if (!calls.new_context || !calls.free_context || !calls.init[false] || !calls.init[true] ||
        !calls.update || !calls.one_shot || !calls.finish)
        abort();
    return calls;
}

/* A message, and the room for its update and then its final. */
struct attempt {
    const struct calls *calls;
    const struct message *message;
    bool encrypting, is_one_shot;
    const uint8_t *in;
    size_t length;
    size_t room[2], written[2];
};

static void *start(const struct attempt *attempt)
{
    const struct message *message = attempt->message;
    void *context = attempt->calls->new_context(OSSL_PROVIDER_get0_provider_ctx(provider));
    const bool takes_tag = message->tag_length > 0 && !attempt->encrypting;
    const OSSL_PARAM *params = PARAMS(NUMBER("keylen", message->key_length),
                                      NUMBER("ivlen", message->iv_length), NUMBER("any-iv", 1),
                                      takes_tag ? OCTETS("tag", message->tag, message->tag_length)
                                                : OSSL_PARAM_construct_end());

    assert_true(attempt->calls->init[attempt->encrypting](
        context, message->key, message->key_length, message->iv, message->iv_length,
        message->params ? message->params : params));
    return context;
}

static bool succeeds(struct attempt *attempt)
{
    const struct calls *calls = attempt->calls;
    void *context = start(attempt);
    uint8_t out[2][ROOM];

    memset(out, UNTOUCHED, sizeof out);
    const bool ok = (attempt->is_one_shot ? calls->one_shot : calls->update)(
                        context, out[0], &attempt->written[0], attempt->room[0], attempt->in,
                        attempt->length) &&
                    (attempt->is_one_shot ||
                     calls->finish(context, out[1], &attempt->written[1], attempt->room[1]));
    calls->free_context(context);
    for (size_t call = 0; call < 2; call++)
        for (size_t at = attempt->room[call]; at < ROOM; at++)
            if (out[call][at] != UNTOUCHED)
                fail_msg("%s wrote past its room", attempt->message->name);
    return ok;
}

/* Each call that has output must fail when it has room for a byte less. */
static void check_rooms(struct attempt ample)
{
    assert_true(succeeds(&ample));
    assert_true(ample.written[0] > 0);
    for (size_t call = 0; call < 2; call++) {
        struct attempt tight = ample;
        if (ample.written[call] == 0)
            continue;
        tight.room[call] = ample.written[call] - 1;
        if (succeeds(&tight))
            fail_msg("%s took too little room in call %zu", ample.message->name, call);
        expect_error("output buffer too small", "room for");
    }
}

static void check_cipher(const struct calls *calls, const char *name)
{
    static const uint8_t text[ROOM];
    uint8_t sealed[ROOM];
    struct sample sample;

    sample_init(&sample, name);
    sample.message.aad_length = 0;
    const size_t length = sample_length(&sample, WHOLE_BLOCKS + 5);
    const int sealed_length = run_message(&sample.message, true, sealed, text, length);
    struct attempt attempt = {calls, &sample.message, true, false, text, length, {ROOM, ROOM}, {0}};
    check_rooms(attempt);
    if (!sample.wraps)
        check_rooms((struct attempt){
            calls, &sample.message, true, true, text, WHOLE_BLOCKS, {ROOM, ROOM}, {0}});
    attempt.encrypting = false;
    attempt.in = sealed;
    attempt.length = (size_t)sealed_length;
    check_rooms(attempt);
}

static void check_key_reader(const struct calls *calls, const char *name)
{
    static const uint8_t bytes[ROOM] = {4, 64}; /* which start with the DER of an IV */
    const struct message message = {name, bytes,
                                    .key_length = name == key_reader_names[0] ? 32 : 64,
                                    .params = PARAMS(OCTETS("alg_id_param", bytes, 2 + 64))};

    assert_false(succeeds(&(struct attempt){
        calls, &message, false, false, bytes, WHOLE_BLOCKS, {WHOLE_BLOCKS - 1, ROOM}, {0}}));
    expect_error("output buffer too small", "room for");
}

static void too_little_room_is_refused(void **state)
{
    const char *const *name = algorithm_names(OSSL_OP_CIPHER), *const *reader = key_reader_names;
    int no_store;

    provider = OSSL_PROVIDER_load(library, "seine");
    const OSSL_ALGORITHM *table =
        OSSL_PROVIDER_query_operation(provider, OSSL_OP_CIPHER, &no_store);
    for (const OSSL_ALGORITHM *row = table; row->algorithm_names; row++) {
        const struct calls calls = calls_in(row->implementation);
        if (*reader && strcmp(row->algorithm_names, *reader) == 0)
            check_key_reader(&calls, *reader++);
        else
            check_cipher(&calls, *name++);
    }
    assert_true(!*name && !*reader);
    OSSL_PROVIDER_unquery_operation(provider, OSSL_OP_CIPHER, table);
    assert_true(OSSL_PROVIDER_unload(provider));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(too_little_room_is_refused)};
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
