#include "provider/errors.h"

#include <openssl/err.h>
#include <stdarg.h>

const OSSL_ITEM *reason_strings(UNUSED void *provider)
{
    static const OSSL_ITEM strings[] = {
        {BAD_SETTING, "bad setting"},
        {OUT_OF_MEMORY, "out of memory"},
        {BAD_PARAMETER, "bad parameter"},
        {LATE_PARAMETER, "parameter set too late"},
        {MISSING_PARAMETER, "missing parameter"},
        {NO_KEY, "no key set"},
        {NO_IV, "no IV set"},
        {WRONG_KEY_LENGTH, "wrong key length"},
        {WRONG_IV_LENGTH, "wrong IV length"},
        {WRONG_TAG_LENGTH, "wrong tag length"},
        {WRONG_INPUT_LENGTH, "wrong input length"},
        {WRONG_OUTPUT_LENGTH, "wrong output length"},
        {BAD_PADDING, "bad decrypt: wrong padding"},
        {OVERLAPPING_BUFFERS, "partly overlapping buffers"},
        {OUTPUT_TOO_SMALL, "output buffer too small"},
        {WRONG_ORDER, "calls in the wrong order"},
        {IV_USED, "IV already used"},
        {NO_TAG, "no tag set"},
        {AUTHENTICATION_FAILED, "authentication failed"},
        {TOO_MUCH_DATA, "too much data"},
        {EQUAL_XTS_KEYS, "XTS key halves are equal"},
        {BAD_TREE_SHAPE, "bad tree shape"},
        {NO_SEED, "cannot get a seed"},
        {SELF_TEST_FAILED, "self test failed"},
        {READ_ONLY, "for reading only"},
        {IV_NOT_ALLOWED, "IV not allowed"},
        {UNFIT_FOR_FORMAT, "cipher unfit for this format"},
        {0, NULL},
    };
    return strings;
}

void raise_error(const struct provider *provider, const char *file, int line, const char *function,
                 enum reason reason, const char *format, ...)
{
    if (!provider->new_error || !provider->set_error_debug || !provider->vset_error)
        return;

    va_list arguments;
    va_start(arguments, format);
    provider->new_error(provider->handle);
    provider->set_error_debug(provider->handle, file, line, function);
    provider->vset_error(provider->handle, reason, format, arguments);
    va_end(arguments);
}

void raise_openssl_error(const struct provider *provider, int reason)
{
    /* The core takes a code with a library in it as that library's. */
    FAIL(provider, (enum reason)ERR_PACK(ERR_LIB_PROV, 0, reason), "%s", "");
}
