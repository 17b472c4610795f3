#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* for dladdr */
#endif
#include "provider/legacy/pin.h"

#include <dlfcn.h>

enum {
    /* Half of an int's range, which leaves the other half for real references. */
    SPARE_REFERENCES = 1 << 30,
    /* Within the smallest method: each has more than twenty pointers. */
    SEARCHED_WORDS = 20 * sizeof(void *) / sizeof(int),
};

bool pin_module(void)
{
    Dl_info module;
    if (!dladdr(&cipher_methods, &module))
        return false;
    void *handle = dlopen(module.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
    return handle && dlclose(handle) == 0;
}

static bool counts_references(const struct method_kind *kind, void *method, const int *word)
{
    const unsigned before = (unsigned)*word;
    if (!kind->hold(method))
        return false;
    const unsigned held = (unsigned)*word;
    kind->release(method);
    return held == before + 1 && (unsigned)*word == before;
}

/*
 * Freeing the result of a by-name look-up is harmless for OpenSSL's own methods, so programs do it,
 * and each time a fetched method loses a reference. No call exempts a method from counting, and
 * taking enough references one by one would take seconds. So this finds the counter by watching it
 * move, which assumes no layout, and adds them at once.
 */
bool pin_method(const struct method_kind *kind, void *method)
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
