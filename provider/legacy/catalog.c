#include "provider/legacy/catalog.h"

#include <openssl/crypto.h>
#include <openssl/provider.h>

#include "os/host.h"
#include "provider/dispatch.h"
#include "provider/errors.h"
#include "provider/legacy/entry.h"

struct catalog {
    struct provider provider; /* first, because OpenSSL hands back only this pointer */
    OSSL_FUNC_provider_get_params_fn *get_params;
    OSSL_LIB_CTX *library;
    struct catalog *next;
    size_t count;
    struct entry entries[];
};

/* One for each combination of settings that was ever entered. */
static struct catalog *catalogs;

/* A built-in provider's entry point takes no argument of ours, so it finds its catalog here. */
static struct catalog *being_loaded;

static const OSSL_ALGORITHM *query_operation(UNUSED void *instance, int operation, int *no_store)
{
    *no_store = 0;
    if (operation == OSSL_OP_CIPHER)
        return cipher_algorithms;
    return operation == OSSL_OP_DIGEST ? digest_algorithms : NULL;
}

static int get_private_params(void *instance, OSSL_PARAM params[])
{
    const struct catalog *catalog = instance;
    return catalog->get_params(instance, params);
}

static int start_private_instance(const OSSL_CORE_HANDLE *handle, UNUSED const OSSL_DISPATCH *in,
                                  const OSSL_DISPATCH **out, void **instance)
{
    static const OSSL_DISPATCH functions[] = {
        DISPATCH_ENTRY(PROVIDER_GET_PARAMS, provider_get_params, get_private_params),
        DISPATCH_ENTRY(PROVIDER_QUERY_OPERATION, provider_query_operation, query_operation),
        DISPATCH_ENTRY(PROVIDER_GET_REASON_STRINGS, provider_get_reason_strings, reason_strings),
        DISPATCH_END,
    };
    being_loaded->provider.handle = handle;
    *out = functions;
    *instance = &being_loaded->provider;
    return 1;
}

static bool load_private_instance(struct catalog *catalog)
{
    being_loaded = catalog;
    catalog->library = OSSL_LIB_CTX_new();
    return catalog->library &&
           OSSL_PROVIDER_add_builtin(catalog->library, "seine", start_private_instance) &&
           OSSL_PROVIDER_load(catalog->library, "seine");
}

static size_t count_algorithms(const OSSL_ALGORITHM *algorithms)
{
    size_t count = 0;
    while (algorithms[count].algorithm_names)
        count++;
    return count;
}

/* A cipher whose only name is an OID reads one file format, and is no use to a look-up by name. */
static bool add_entries(struct catalog *catalog, const struct method_kind *kind,
                        const OSSL_ALGORITHM *algorithms)
{
    for (; algorithms->algorithm_names; algorithms++) {
        struct entry *entry = &catalog->entries[catalog->count];
        if (!entry_init(entry, kind, algorithms->algorithm_names))
            return false;
        catalog->count += entry->name_count > 0;
    }
    return true;
}

static struct catalog *new_catalog(const struct provider *model,
                                   OSSL_FUNC_provider_get_params_fn *get_params)
{
    const size_t most = count_algorithms(cipher_algorithms) + count_algorithms(digest_algorithms);
    struct catalog *catalog = OPENSSL_zalloc(sizeof *catalog + most * sizeof catalog->entries[0]);
    if (!catalog)
        return NULL;
    catalog->provider = *model;
    catalog->provider.legacy = NULL;
    catalog->get_params = get_params;
    if (!add_entries(catalog, &cipher_methods, cipher_algorithms) ||
        !add_entries(catalog, &digest_methods, digest_algorithms) ||
        !load_private_instance(catalog)) {
        OSSL_LIB_CTX_free(catalog->library);
        OPENSSL_free(catalog);
        return NULL;
    }
    /* Not with -z nodelete, so that without legacy-names the module can be unloaded. */
    os_keep_loaded(&catalogs);
    /* Before any is entered: 3.0 has no lock for objects, and threads look up each row's NID. */
    for (size_t i = 0; i < catalog->count; i++)
        entry_prepare(&catalog->entries[i], catalog->library);
    catalog->next = catalogs;
    catalogs = catalog;
    return catalog;
}

struct catalog *catalog_for(const struct provider *model,
                            OSSL_FUNC_provider_get_params_fn *get_params)
{
    for (struct catalog *catalog = catalogs; catalog; catalog = catalog->next)
        if (settings_are_equal(&catalog->provider.settings, &model->settings))
            return catalog;
    return new_catalog(model, get_params);
}

struct report catalog_enter(struct catalog *catalog)
{
    struct report report = {0};
    for (size_t i = 0; i < catalog->count; i++)
        entry_enter(&catalog->entries[i], &report);
    report_in_build_info(&catalog->provider, report);
    return report;
}

void catalog_withdraw(const struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++)
        entry_withdraw(&catalog->entries[i]);
}
