/*
 * The legacy-names setting: Seine's ciphers and digests in OpenSSL's old, process-wide name table,
 * which EVP_get_cipherbyname() and its kin search. Without the setting these calls do nothing.
 * The rest of the provider knows this folder by this header alone.
 */
#pragma once

#include "provider/provider.h"

/*
 * The last step of start-up. Seine works without the names, so a failure only leaves them out.
 * The names belong to a copy of `provider`, which answers OpenSSL with the same `get_params`.
 */
void legacy_names_start(struct provider *provider, const OSSL_DISPATCH *in,
                        OSSL_FUNC_provider_get_params_fn *get_params);

/* Enters the names if start-up had to defer that. */
void legacy_names_enter_deferred(struct provider *provider);

/* Makes the build info say how many names are in the table now, or why none are. */
void legacy_names_update_build_info(struct provider *provider);

/* Whether a cipher of this name that is fetched now has a NID with an OID. Takes no lock. */
bool legacy_names_give_oid(const struct provider *provider, const char *name);

/* The names stay, because any part of the process may hold what it found under them. */
void legacy_names_stop(struct provider *provider);
