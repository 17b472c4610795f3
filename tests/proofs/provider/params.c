/* Reading and answering one parameter of any type and size, which may have no buffer. */
#define LOOP_1_OF_get_integer CHANGES(i, sum) KEEPS(i <= size) SHRINKS(i)
#define LOOP_1_OF_set_integer                                                                      \
    CHANGES(i, value, ALL_OF(param->data)) KEEPS(i <= size) SHRINKS(size - i)

#include "tests/proofs/model/errors.h"
#include "tests/proofs/model/memory.h"

#include "provider/param_values.c"
#include "provider/params.c"

NO_STATE;
FAULT("param_get_text", "param->data_size > room", "param->data_size > room + 1");

void *instead_of_memchr(const void *start, int value, size_t length)
{
    touches(start, length);
    return nondet_bool() ? (void *)start : NULL;
}

size_t instead_of_strlen(const char *text)
{
    return __CPROVER_OBJECT_SIZE(text) - 1;
}

static void read_any(const OSSL_PARAM *param, size_t length)
{
    const uint64_t least = nondet_u64(), most = nondet_u64();
    uint64_t number;
    struct octets octets;

    if (read_number(NULL, param, &number, least, most))
        REQUIRE(number >= least && number <= most);
    if (read_octets(NULL, param, &octets))
        REQUIRE(octets.length == param->data_size && FITS(octets.data, octets.length));
    read_exactly(NULL, param, any_bytes(length), length);
    POSSIBLE(param_get_text(param, (char *)any_bytes(length), length));
}

static void answer_any(OSSL_PARAM *param, size_t length)
{
    const char *text = (const char *)any_bytes(length + 1);

    if (nondet_bool())
        POSSIBLE(answer_number(NULL, param, nondet_u64()) && param->return_size > UINT32_MAX);
    else if (nondet_bool())
        answer_octets(NULL, param, any_bytes(length), length);
    else if (nondet_bool())
        param_set_text(param, text);
    else
        param_set_text_pointer(param, text);
}

int main(void)
{
    OSSL_PARAM param = {.data_type = nondet_size(), .data_size = any_length()};
    void *data = nondet_bool() ? any_bytes(param.data_size) : NULL;
    const bool is_pointer =
        param.data_type == OSSL_PARAM_OCTET_PTR || param.data_type == OSSL_PARAM_UTF8_PTR;

    param.data = !is_pointer ? data : nondet_bool() ? &data : NULL;
    if (nondet_bool())
        read_any(&param, any_length());
    else
        answer_any(&param, any_length());
}
