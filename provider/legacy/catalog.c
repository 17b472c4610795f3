#include "provider/legacy/catalog.h"

#include <openssl/crypto.h>
#include <openssl/provider.h>

#include "provider/errors.h"
#include "provider/legacy/entry.h"
#include "provider/legacy/pin.h"

struct shelf {
    size_t count;
    struct entry *entries;
    OSSL_ALGORITHM *algorithms; /* what the private instance offers */
};

struct catalog {
    struct provider provider; /* first, because OpenSSL hands back only this pointer */
    OSSL_LIB_CTX *library;
    struct shelf ciphers, digests;
    struct catalog *next;
};

/* One for each combination of settings that was ever entered. */
static struct catalog *catalogs;

/* A built-in provider's entry point takes no argument of ours, so it finds these here. */
static struct catalog *opening;
static const struct provider *opening_model;

static const OSSL_ALGORITHM *query_operation(void *instance, int operation, int *no_store)
{
    const struct catalog *catalog = instance;
    *no_store = 0;
    if (operation == OSSL_OP_CIPHER)
        return catalog->ciphers.algorithms;
    return operation == OSSL_OP_DIGEST ? catalog->digests.algorithms : NULL;
}

static int start_private_instance(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                                  const OSSL_DISPATCH **out, void **instance)
{
    static const OSSL_DISPATCH functions[] = {
        DISPATCH(PROVIDER_GET_PARAMS, provider_get_params),
        DISPATCH(PROVIDER_QUERY_OPERATION, query_operation),
        DISPATCH(PROVIDER_GET_REASON_STRINGS, reason_strings),
        END_OF_DISPATCH,
    };
    provider_start_like(&opening->provider, opening_model, handle, in);
    *out = functions;
    *instance = &opening->provider;
    return 1;
}

static bool stock_shelf(struct shelf *shelf, const struct method_kind *kind,
                        const OSSL_ALGORITHM *algorithms)
{
    while (algorithms[shelf->count].algorithm_names)
        shelf->count++;
    shelf->entries = OPENSSL_zalloc(shelf->count * sizeof *shelf->entries);
    shelf->algorithms = OPENSSL_zalloc((shelf->count + 1) * sizeof *shelf->algorithms);
    if (!shelf->entries || !shelf->algorithms)
        return false;

    for (size_t i = 0; i < shelf->count; i++) {
        if (!entry_init(&shelf->entries[i], kind, algorithms[i].algorithm_names))
            return false;
        shelf->algorithms[i] = algorithms[i];
        shelf->algorithms[i].algorithm_names = shelf->entries[i].private_names;
    }
    return true;
}

static void discard(struct catalog *catalog)
{
    OSSL_LIB_CTX_free(catalog->library);
    OPENSSL_free(catalog->ciphers.entries);
    OPENSSL_free(catalog->ciphers.algorithms);
    OPENSSL_free(catalog->digests.entries);
    OPENSSL_free(catalog->digests.algorithms);
    OPENSSL_free(catalog);
}

static bool open_library(struct catalog *catalog, const struct provider *model)
{
    opening = catalog;
    opening_model = model;
    catalog->library = OSSL_LIB_CTX_new();
    return catalog->library &&
           OSSL_PROVIDER_add_builtin(catalog->library, "seine", start_private_instance) &&
           OSSL_PROVIDER_load(catalog->library, "seine");
}

static void for_each_entry(struct catalog *catalog, void (*visit)(struct entry *entry))
{
    for (size_t i = 0; i < catalog->ciphers.count; i++)
        visit(&catalog->ciphers.entries[i]);
    for (size_t i = 0; i < catalog->digests.count; i++)
        visit(&catalog->digests.entries[i]);
}

/* The first fetch fixes the NIDs of the whole shelf, so every stand-in must be there by then. */
static void fetch_shelf(struct shelf *shelf, OSSL_LIB_CTX *library)
{
    for (size_t i = 0; i < shelf->count; i++)
        entry_offer_nid(&shelf->entries[i]);
    for (size_t i = 0; i < shelf->count; i++)
        entry_fetch(&shelf->entries[i], library);
}

static struct catalog *new_catalog(const struct provider *model)
{
    struct catalog *catalog = OPENSSL_zalloc(sizeof *catalog);
    if (!catalog)
        return NULL;
    if (!stock_shelf(&catalog->ciphers, &cipher_methods, cipher_algorithms) ||
        !stock_shelf(&catalog->digests, &digest_methods, digest_algorithms) || !pin_module() ||
        !open_library(catalog, model)) {
        discard(catalog);
        return NULL;
    }
    /* All at once: 3.0 has no lock for objects, and other threads look up the NID of each row. */
    for_each_entry(catalog, entry_obtain_nid);
    fetch_shelf(&catalog->ciphers, catalog->library);
    fetch_shelf(&catalog->digests, catalog->library);
    catalog->next = catalogs;
    catalogs = catalog;
    return catalog;
}

struct catalog *catalog_enter(const struct provider *model)
{
    struct catalog *catalog = catalogs;
    while (catalog && !settings_are_equal(&catalog->provider.settings, &model->settings))
        catalog = catalog->next;
    if (!catalog)
        catalog = new_catalog(model);
    if (catalog)
        for_each_entry(catalog, entry_enter);
    return catalog;
}

void catalog_withdraw(struct catalog *catalog)
{
    for_each_entry(catalog, entry_withdraw);
}
