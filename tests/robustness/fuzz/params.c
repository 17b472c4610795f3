/* Parameter lists to set and to get, valid and not. */
#include "tests/robustness/fuzz/script.h"

enum {
    MAX_PARAMS = 4
};

static bool is_among(const char *name, const char *const *names)
{
    for (; *names; names++)
        if (strcmp(name, *names) == 0)
            return true;
    return false;
}

static const char *choose_name(struct script *script, const char *const *names)
{
    unsigned count = 1;
    while (names[count])
        count++;
    return names[choose(script, count)];
}

static unsigned choose_type(struct script *script, const char *name)
{
    static const char *const octets[] = {"key",   "iv",           "updated-iv", "tag",
                                         "tweak", "custom",       "family-key", "public-key",
                                         "nonce", "key-id",       "info",       "pass",
                                         "salt",  "alg_id_param", NULL};
    static const unsigned types[] = {OSSL_PARAM_INTEGER, OSSL_PARAM_UNSIGNED_INTEGER,
                                     OSSL_PARAM_UTF8_STRING, OSSL_PARAM_OCTET_STRING,
                                     OSSL_PARAM_OCTET_PTR};
    const unsigned choice = choose(script, 64);

    if (choice >= 64 - COUNT_OF(types))
        return types[63 - choice];
    if (strcmp(name, OSSL_CIPHER_PARAM_CTS_MODE) == 0)
        return OSSL_PARAM_UTF8_STRING;
    return is_among(name, octets) ? OSSL_PARAM_OCTET_STRING : OSSL_PARAM_UNSIGNED_INTEGER;
}

static bool is_number(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_INTEGER ||
           param->data_type == OSSL_PARAM_UNSIGNED_INTEGER;
}

static size_t choose_size(struct script *script, const OSSL_PARAM *param)
{
    static const size_t of_numbers[] = {8, 8, 8, 8, 4, 4, 4, 1, 2, 16};
    static const size_t of_strings[] = {16, 16, 32, 12, 8, 64, 128, 0};
    if (is_number(param))
        return of_numbers[choose(script, COUNT_OF(of_numbers))];
    const unsigned choice = choose(script, COUNT_OF(of_strings) + 4);
    return choice < COUNT_OF(of_strings) ? of_strings[choice] : choose_length(script, MAX_TEXT);
}

static uint64_t choose_number(struct script *script, const char *name)
{
    static const uint64_t edges[] = {INT32_MAX, UINT32_MAX, UINT64_MAX / 8, INT64_MAX, UINT64_MAX};
    const unsigned choice = choose(script, 16);

    /* Every iteration takes time, and every thread memory. */
    if (choice == 15 && !is_among(name, (const char *[]){"iter", "threads", NULL}))
        return edges[choose(script, COUNT_OF(edges))] - choose(script, 256);
    return choice < 8 || strcmp(name, "threads") == 0 ? choose(script, 9) : choose(script, 256);
}

static void *choose_value(struct script *script, OSSL_PARAM *param)
{
    static const char *const words[] = {"CS1", "CS2", "cs3", "CS4", "", "far too long"};

    if (param->data_type == OSSL_PARAM_UTF8_STRING) {
        const char *word = words[choose(script, COUNT_OF(words))];
        param->data_size = strlen(word);
        return memcpy(blank_buffer(script, param->data_size + 1), word, param->data_size);
    }
    if (is_number(param)) {
        uint8_t *value = blank_buffer(script, param->data_size);
        uint64_t number = choose_number(script, param->key);
        for (size_t i = 0; i < param->data_size; i++, number >>= 8)
            value[HOST_IS_LITTLE_ENDIAN ? i : param->data_size - 1 - i] = (uint8_t)number;
        return value;
    }
    uint8_t *bytes = choose_bytes(script, param->data_size);
    if (param->data_type == OSSL_PARAM_OCTET_PTR)
        return memcpy(blank_buffer(script, sizeof bytes), &bytes, sizeof bytes);
    return bytes;
}

/* Every entry is complete but for its data. */
static OSSL_PARAM *choose_list(struct script *script, const char *const *names)
{
    static const size_t counts[] = {0, 1, 1, 1, 2, 3, MAX_PARAMS};
    const size_t count = counts[choose(script, COUNT_OF(counts))];
    OSSL_PARAM *list = (void *)blank_buffer(script, (count + 1) * sizeof *list);

    for (OSSL_PARAM *p = list; p < list + count; p++) {
        p->key = choose_name(script, names);
        p->data_type = choose_type(script, p->key);
        p->data_size = choose_size(script, p);
        p->return_size = OSSL_PARAM_UNMODIFIED;
    }
    return list;
}

OSSL_PARAM *choose_params(struct script *script, const char *const *names)
{
    OSSL_PARAM *list = choose_list(script, names);
    for (OSSL_PARAM *p = list; p->key; p++)
        if (choose(script, 16) < 15)
            p->data = choose_value(script, p);
    return list;
}

OSSL_PARAM *choose_queries(struct script *script, const char *const *names)
{
    OSSL_PARAM *list = choose_list(script, names);
    for (OSSL_PARAM *p = list; p->key; p++)
        if (choose(script, 16) < 15)
            p->data = blank_buffer(script, p->data_type == OSSL_PARAM_OCTET_PTR ? sizeof(void *)
                                                                                : p->data_size);
    return list;
}

OSSL_PARAM *choose_tree(struct script *script)
{
    static const char *const names[] = {"tree-leaf", "tree-fanout", "tree-height", "threads"};
    OSSL_PARAM *list = (void *)blank_buffer(script, (COUNT_OF(names) + 1) * sizeof *list);

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        uint64_t *value = (void *)blank_buffer(script, sizeof *value);
        *value = 1 + choose_number(script, names[i]);
        list[i] = OSSL_PARAM_construct_uint64(names[i], value);
    }
    return list;
}
