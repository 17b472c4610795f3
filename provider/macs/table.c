/* The list of MACs, and the few calls that they share. */
#include "provider/macs/macs.h"

#include "provider/params.h"

const OSSL_ALGORITHM mac_algorithms[] = {
    {"SKEIN-256-MAC:SKEIN-MAC-256-256", SEINE_PROPERTIES, skein256_mac, NULL},
    {"SKEIN-512-MAC:SKEIN-MAC-512-512", SEINE_PROPERTIES, skein512_mac, NULL},
    {"SKEIN-1024-MAC:SKEIN-MAC-1024-1024", SEINE_PROPERTIES, skein1024_mac, NULL},
    {"THREEFISH-256-CMAC", SEINE_PROPERTIES, threefish256_cmac, NULL},
    {"THREEFISH-512-CMAC", SEINE_PROPERTIES, threefish512_cmac, NULL},
    {"THREEFISH-1024-CMAC", SEINE_PROPERTIES, threefish1024_cmac, NULL},
    {0},
};

const OSSL_PARAM *mac_gettable(UNUSED void *context, UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, NULL),
        OSSL_PARAM_size_t(OSSL_MAC_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_END,
    };
    return list;
}

int mac_answer_sizes(const struct provider *provider, OSSL_PARAM params[], size_t size,
                     size_t block_size)
{
    const struct constant sizes[] = {{OSSL_MAC_PARAM_SIZE, size},
                                     {OSSL_MAC_PARAM_BLOCK_SIZE, block_size}};
    return answer_constants(provider, params, sizes, COUNT_OF(sizes));
}

int mac_check_room(const struct provider *provider, size_t room, size_t size)
{
    if (room < size)
        return FAIL(provider, OUTPUT_TOO_SMALL, "the tag needs %zu bytes, not %zu", size, room);
    return 1;
}
