#include "provider/param_values.h"

#include <float.h>

#include "impl/bytes.h"

const OSSL_PARAM *param_find(const OSSL_PARAM list[], const char *name)
{
    for (; list && list->key; list++)
        if (is_named(list, name))
            return list;
    return NULL;
}

static bool is_integer(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_UNSIGNED_INTEGER ||
           param->data_type == OSSL_PARAM_INTEGER;
}

/* An integer is in the CPU's byte order. Its lowest byte has significance 0. */
static uint8_t *integer_byte(const OSSL_PARAM *param, size_t significance)
{
    uint8_t *bytes = param->data;
    return &bytes[HOST_IS_LITTLE_ENDIAN ? significance : param->data_size - 1 - significance];
}

static bool get_integer(const OSSL_PARAM *param, uint64_t *value)
{
    const size_t size = param->data_size;
    uint64_t sum = 0;

    if (param->data_type == OSSL_PARAM_INTEGER && *integer_byte(param, size - 1) >= 0x80)
        return false;
    if (size == sizeof *value) {
        memcpy(value, param->data, sizeof *value);
        return true;
    }
    for (size_t i = size; i-- > 0;) {
        if (sum >> 56 != 0)
            return false;
        sum = sum << 8 | *integer_byte(param, i);
    }
    *value = sum;
    return true;
}

static bool get_real(const OSSL_PARAM *param, uint64_t *value)
{
    double real;

    if (param->data_size != sizeof real)
        return false;
    memcpy(&real, param->data, sizeof real);
    if (!(real >= 0 && real < 0x1p64) || (double)(uint64_t)real != real)
        return false;
    *value = (uint64_t)real;
    return true;
}

bool param_get_number(const OSSL_PARAM *param, uint64_t *value)
{
    if (!param->data || param->data_size == 0)
        return false;
    if (is_integer(param))
        return get_integer(param, value);
    return param->data_type == OSSL_PARAM_REAL && get_real(param, value);
}

bool param_get_text(const OSSL_PARAM *param, char *text, size_t room)
{
    if (param->data_type != OSSL_PARAM_UTF8_STRING || !param->data || param->data_size > room)
        return false;
    memcpy(text, param->data, param->data_size);
    if (param->data_size == room)
        return memchr(text, '\0', room) != NULL;
    text[param->data_size] = '\0';
    return true;
}

static bool set_integer(OSSL_PARAM *param, uint64_t value)
{
    const size_t size = param->data_size;
    const size_t sign_bits = param->data_type == OSSL_PARAM_INTEGER;

    if (size == 0 || (size <= sizeof value && value >> (8 * size - 1) > 1 - sign_bits))
        return false;
    /* OpenSSL asks for these two sizes in every init. */
    if (size == sizeof(uint64_t))
        memcpy(param->data, &value, sizeof(uint64_t));
    else if (size == sizeof(uint32_t))
        memcpy(param->data, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
    else
        for (size_t i = 0; i < size; i++, value >>= 8)
            *integer_byte(param, i) = (uint8_t)value;
    param->return_size = size;
    return true;
}

static bool set_real(OSSL_PARAM *param, uint64_t value)
{
    if (param->data_size != sizeof(double) || value >> DBL_MANT_DIG != 0)
        return false;
    memcpy(param->data, &(double){(double)value}, sizeof(double));
    return true;
}

bool param_set_number(OSSL_PARAM *param, uint64_t value)
{
    if (is_integer(param)) {
        param->return_size = sizeof value;
        return !param->data || set_integer(param, value);
    }
    const bool is_real = param->data_type == OSSL_PARAM_REAL;
    param->return_size = is_real ? sizeof(double) : 0;
    return is_real && (!param->data || set_real(param, value));
}

static bool set_copy(OSSL_PARAM *param, unsigned type, const void *value, size_t length)
{
    param->return_size = length;
    if (!param->data)
        return true;
    if (param->data_type != type || param->data_size < length)
        return false;
    memcpy(param->data, value, length);
    return true;
}

static bool set_pointer(OSSL_PARAM *param, unsigned type, const void *value, size_t length)
{
    param->return_size = length;
    if (param->data_type != type)
        return false;
    if (param->data)
        *(const void **)param->data = value;
    return true;
}

bool param_set_octets(OSSL_PARAM *param, const void *value, size_t length)
{
    if (param->data_type == OSSL_PARAM_OCTET_PTR)
        return set_pointer(param, OSSL_PARAM_OCTET_PTR, value, length);
    return set_copy(param, OSSL_PARAM_OCTET_STRING, value, length);
}

bool param_set_text(OSSL_PARAM *param, const char *text)
{
    const size_t length = strlen(text);

    if (!set_copy(param, OSSL_PARAM_UTF8_STRING, text, length))
        return false;
    if (param->data && param->data_size > length)
        ((char *)param->data)[length] = '\0';
    return true;
}

bool param_set_text_pointer(OSSL_PARAM *param, const char *text)
{
    return set_pointer(param, OSSL_PARAM_UTF8_PTR, text, strlen(text));
}
