/* The comparison of two names of any length. */
#define LOOP_1_OF_is_named                                                                         \
    CHANGES(at) KEEPS(at <= key_length && at <= name_length) SHRINKS(name_length - at)

#include "tests/proofs/model/proof.h"

static size_t key_length, name_length;

#include "provider/param_values.h"

FAULT("is_named", "name[at] &&", "");

static const char *any_text(size_t length)
{
    const char *text = (const char *)any_bytes(length + 1);
    ASSUME(text[length] == '\0');
    return text;
}

int main(void)
{
    key_length = any_length();
    name_length = any_length();
    POSSIBLE(is_named(&(OSSL_PARAM){.key = any_text(key_length)}, any_text(name_length)));
}
