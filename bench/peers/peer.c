#include "bench/peers/peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct peer *const library_peers[] = {
#ifdef HAVE_GCRYPT
    &gcrypt_peer,
#endif
#ifdef HAVE_BOTAN
    &botan_peer,
#endif
#ifdef HAVE_NETTLE
    &nettle_peer,
#endif
#ifdef HAVE_CRYPTOPP
    &cryptopp_peer,
#endif
    NULL,
};

bool work_is(const struct work *work, const char *family, const char *mode)
{
    return (!family || strcmp(work->family, family) == 0) &&
           (!mode || strcmp(work->mode, mode) == 0);
}

struct work work_named(const char *name)
{
    struct work work = {.name = name, .mode = ""};
    const size_t family_length = strcspn(name, "-");

    (void)snprintf(work.family, sizeof work.family, "%.*s", (int)family_length, name);
    if (name[family_length]) {
        char *rest;
        work.bits = (unsigned)strtoul(name + family_length + 1, &rest, 10);
        work.mode = *rest ? rest + 1 : rest;
    }

    const bool has_nonce = work_is(&work, NULL, "GCM") || work_is(&work, NULL, "OCB") ||
                           work_is(&work, NULL, "CCM") || work_is(&work, NULL, "GCM-SIV");
    const bool is_siv = work_is(&work, NULL, "SIV");
    const size_t block = work_is(&work, "TWINE", NULL)       ? 8
                         : work_is(&work, "THREEFISH", NULL) ? work.bits / 8
                                                             : 16;
    work.key_length =
        work.bits == 0 ? 32 : work.bits / (is_siv || work_is(&work, NULL, "XTS") ? 4 : 8);
    if (work_is(&work, NULL, "LRW"))
        work.key_length += block;
    const bool lacks_iv = is_siv || work_is(&work, NULL, "ECB") || work_is(&work, NULL, "WRAP");
    work.iv_length = lacks_iv ? 0 : has_nonce ? 12 : block;
    if (has_nonce || is_siv || work_is(&work, NULL, "EAX"))
        work.tag_length = block < 16 ? block : 16;
    return work;
}

void peer_fail(const char *what)
{
    (void)fprintf(stderr, "%s failed\n", what);
    exit(1);
}
