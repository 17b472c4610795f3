/* The walk through a caller's list of up to three parameters, and the choice of each one's setter.
 */
#include "tests/proofs/model/errors.h"
#include "tests/proofs/model/proof.h"

#include "provider/param_values.c"
#include "provider/params.c"

UNROLL(4);
FAULT("set_params", "entry - settable->list", "p - params");

/* param_names.c proves this. */
bool instead_of_is_named(const OSSL_PARAM *param, const char *name)
{
    REQUIRE(param->key && name);
    return nondet_bool();
}

/* params.c proves this. */
bool instead_of_param_set_number(OSSL_PARAM *param, uint64_t value)
{
    return nondet_bool();
}

static int set(void *context, const OSSL_PARAM *param)
{
    REQUIRE(param->key != NULL);
    return nondet_bool();
}

static OSSL_PARAM any_entry(void)
{
    return (OSSL_PARAM){.key = nondet_bool() ? "name" : NULL};
}

int main(void)
{
    const OSSL_PARAM known[] = {{.key = "first"}, {.key = "second"}, OSSL_PARAM_END};
    const struct settable settable = {known, (param_setter *const[]){set, set}};
    OSSL_PARAM list[] = {any_entry(), any_entry(), any_entry(), OSSL_PARAM_END};
    OSSL_PARAM *given = nondet_bool() ? list : NULL;

    answer_numbers(NULL, given, known, (const uint64_t[]){1, 2});
    POSSIBLE(set_params(NULL, given, &settable, set) && given && list[0].key && list[1].key &&
             list[2].key);
}
