#include "provider/legacy/host.h"

#include <openssl/crypto.h>

enum {
    /* Half of an int's range, which leaves the other half for real references. */
    SPARE_REFERENCES = 1 << 30,
    /* Within the smallest method: each has more than twenty pointers. */
    SEARCHED_WORDS = 20 * sizeof(void *) / sizeof(int),
};

/* The patch number plays no part, so that a security update does not turn the names off. */
static bool has_known_layout(void)
{
    const unsigned major = OPENSSL_version_major(), minor = OPENSSL_version_minor();
    return (major == 3 && minor <= 6) || (major == 4 && minor == 0);
}

const char *host_refusal(void)
{
    return has_known_layout() || OPENSSL_version_major() >= 4
               ? NULL
               : "this version of OpenSSL is unknown to Seine";
}

static bool counts_references(const struct method_kind *kind, void *method, const int *word)
{
    const unsigned before = (unsigned)*word;
    if (!kind->up_ref(method))
        return false;
    const unsigned held = (unsigned)*word;
    kind->free(method);
    return held == before + 1 && (unsigned)*word == before;
}

/*
 * Freeing the result of a by-name look-up is harmless for OpenSSL's own methods, so programs do it,
 * and each time a fetched method loses a reference. No call exempts a method from counting, and
 * taking enough references one by one would take seconds, so this adds them at once. It finds the
 * counter by watching it move, in case a distribution's patch has shifted it.
 */
static bool add_spare_references(const struct method_kind *kind, void *method)
{
    int *words = method;
    for (size_t i = 0; i < SEARCHED_WORDS; i++) {
        if (counts_references(kind, method, &words[i])) {
            words[i] += SPARE_REFERENCES;
            return true;
        }
    }
    return false;
}

/* Not so in a libcrypto built with no-cached-fetch, which goes on counting. */
static bool is_cached(const struct method_kind *kind, OSSL_LIB_CTX *library, const char *name,
                      const void *method)
{
    void *again = kind->fetch(library, name);
    const bool same = again == method;
    kind->free(again);
    return same;
}

const char *host_fetch_pinned(const struct method_kind *kind, OSSL_LIB_CTX *library,
                              const char *name, void **method)
{
    void *fetched = kind->fetch(library, name);
    if (!fetched)
        return "OpenSSL could not fetch the algorithm";
    if (has_known_layout() ? add_spare_references(kind, fetched)
                           : is_cached(kind, library, name, fetched)) {
        *method = fetched;
        return NULL;
    }
    kind->free(fetched);
    return "this OpenSSL counts references in an unknown way";
}

/*
 * The NID is a method's first field. The public way to set it is to put an empty method with that
 * NID in the table during the fetch. But another thread that sees that row learns the name too
 * early, and its look-up then fails instead of waiting.
 */
void host_set_nid(const struct method_kind *kind, void *method, int nid)
{
    if (OPENSSL_version_major() != 3 || !has_known_layout())
        return;
    int *field = method;
    const int before = *field;
    *field = nid;
    if (kind->get_nid(method) != nid)
        *field = before;
}
