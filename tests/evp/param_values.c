/* The provider's own OSSL_PARAM accessors agree with libcrypto's, on every type and size. */
#include "provider/param_values.h"

#include <math.h>

#include "tests/support/evp.h"

enum {
    /* OpenSSL's types are 1 to 7. */
    TYPES = 9,
    MAX_SIZE = 24,
    NUMBERS = 3 * 64,
};

/* Two equal parameters, each with its own buffer. */
struct pair {
    OSSL_PARAM ours, theirs;
    _Alignas(8) uint8_t our_bytes[MAX_SIZE], their_bytes[MAX_SIZE];
};

static void pair_init(struct pair *pair, unsigned type, size_t size, bool has_buffer)
{
    memset(pair, 0xa5, sizeof *pair);
    pair->ours =
        (OSSL_PARAM){"x", type, has_buffer ? pair->our_bytes : NULL, size, OSSL_PARAM_UNMODIFIED};
    pair->theirs = pair->ours;
    pair->theirs.data = has_buffer ? pair->their_bytes : NULL;
}

static void expect_same_verdict(const OSSL_PARAM *param, bool ours, bool theirs)
{
    if (ours != theirs)
        fail_msg("only %s accepts type %u of size %zu", ours ? "Seine" : "libcrypto",
                 param->data_type, param->data_size);
    ERR_clear_error();
}

/* After a failure, libcrypto's versions differ in what they leave. */
static void expect_same_answer(const struct pair *pair, bool ours, bool theirs)
{
    expect_same_verdict(&pair->ours, ours, theirs);
    if (!ours)
        return;
    assert_int_equal(pair->ours.return_size, pair->theirs.return_size);
    assert_memory_equal(pair->our_bytes, pair->their_bytes, MAX_SIZE);
}

/* Each power of two, and its neighbours: 2^64 - 1 stands in for the one below 1. */
static uint64_t number(size_t index)
{
    return index == 2 ? UINT64_MAX : ((uint64_t)1 << index / 3) + index % 3 - 1;
}

static void at_every_type_and_size(void (*check)(unsigned type, size_t size))
{
    for (unsigned type = 0; type < TYPES; type++)
        for (size_t size = 0; size <= MAX_SIZE; size++)
            check(type, size);
}

static void check_set_number(unsigned type, size_t size)
{
    struct pair pair;

    for (size_t i = 0; i <= NUMBERS; i++) {
        const bool has_buffer = i < NUMBERS;
        const uint64_t value = number(i % NUMBERS);
        pair_init(&pair, type, size, has_buffer);
        const bool ours = param_set_number(&pair.ours, value);
        /* libcrypto reports success when it writes 0 into no bytes at all. */
        if (size == 0 && has_buffer) {
            assert_false(ours);
            continue;
        }
        /* Some versions would write a double to NULL. */
        if (type == OSSL_PARAM_REAL && !has_buffer) {
            assert_true(ours && pair.ours.return_size == sizeof(double));
            continue;
        }
        expect_same_answer(&pair, ours, OSSL_PARAM_set_uint64(&pair.theirs, value));
    }
}

static void check_get(const OSSL_PARAM *param)
{
    uint64_t ours = 0, theirs = 0;
    const bool ok = param_get_number(param, &ours);

    /* libcrypto would look for the sign of an empty integer outside it. */
    expect_same_verdict(param, ok, param->data_size > 0 && OSSL_PARAM_get_uint64(param, &theirs));
    if (ok)
        assert_int_equal(ours, theirs);
}

static void check_get_number(unsigned type, size_t size)
{
    _Alignas(8) uint8_t bytes[MAX_SIZE];
    uint64_t value;

    /* One bit set, and one bit clear, in every place. */
    for (size_t i = 0; i < 2 * (8 * size + 1); i++) {
        memset(bytes, i % 2 ? 0xff : 0, sizeof bytes);
        if (i / 2 < 8 * size)
            bytes[i / 16] ^= (uint8_t)(1 << i / 2 % 8);
        check_get(&(OSSL_PARAM){"x", type, bytes, size, 0});
    }
    assert_false(param_get_number(&(OSSL_PARAM){"x", type, NULL, size, 0}, &value));
}

static void numbers_agree(void **state)
{
    double reals[] = {0, -0.0, 1, -1, 0.5, 4096.25, 0x1p53, 0x1p63, 0x1p64, 1e300, INFINITY, NAN};

    at_every_type_and_size(check_set_number);
    at_every_type_and_size(check_get_number);
    for (size_t i = 0; i < COUNT_OF(reals); i++)
        check_get(&(OSSL_PARAM)OSSL_PARAM_double("x", &reals[i]));
}

static void check_set_strings(unsigned type, size_t size)
{
    static const char text[] = "eleven long";
    struct pair pair;

    pair_init(&pair, type, size, true);
    expect_same_answer(&pair, param_set_text(&pair.ours, text),
                       OSSL_PARAM_set_utf8_string(&pair.theirs, text));
    pair_init(&pair, type, size, true);
    expect_same_answer(&pair, param_set_text_pointer(&pair.ours, text),
                       OSSL_PARAM_set_utf8_ptr(&pair.theirs, text));
    /* Versions disagree on a query without a buffer, if its type is wrong. */
    for (int has_buffer = type != OSSL_PARAM_OCTET_STRING; has_buffer <= 1; has_buffer++) {
        pair_init(&pair, type, size, has_buffer);
        expect_same_answer(&pair, param_set_octets(&pair.ours, text, sizeof text),
                           type == OSSL_PARAM_OCTET_PTR
                               ? OSSL_PARAM_set_octet_ptr(&pair.theirs, text, sizeof text)
                               : OSSL_PARAM_set_octet_string(&pair.theirs, text, sizeof text));
    }
}

static void check_get_text(unsigned type, size_t size)
{
    char given[MAX_SIZE + 1], ours[8], theirs[sizeof ours], *buffer = theirs;
    const OSSL_PARAM param = {"x", type, given, size, 0};

    for (size_t length = 0; length <= size; length++) {
        memset(given, 'a', sizeof given);
        given[length] = '\0';
        const bool ok = param_get_text(&param, ours, sizeof ours);
        expect_same_verdict(&param, ok, OSSL_PARAM_get_utf8_string(&param, &buffer, sizeof theirs));
        if (ok)
            assert_string_equal(ours, theirs);
    }
}

static void strings_agree(void **state)
{
    at_every_type_and_size(check_set_strings);
    at_every_type_and_size(check_get_text);
}

static void the_first_of_a_name_is_found(void **state)
{
    static const char *const names[] = {"key", "keylen", "ke", "KEY", ""};
    const OSSL_PARAM *list = PARAMS(NUMBER("keylen", 1), NUMBER("key", 2), NUMBER("key", 3));

    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_ptr_equal(param_find(list, names[i]), OSSL_PARAM_locate_const(list, names[i]));
    assert_null(param_find(NULL, "key"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_agree),
        cmocka_unit_test(strings_agree),
        cmocka_unit_test(the_first_of_a_name_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
