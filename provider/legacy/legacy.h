/*
 * The legacy-names setting: Seine's ciphers and digests in OpenSSL's old, process-wide name table,
 * which EVP_get_cipherbyname() and its kin search. Without the setting these calls do nothing.
 */
#pragma once

#include "provider/provider.h"

/* The last step of start-up. Seine works without the names, so a failure only leaves them out. */
void legacy_names_start(struct provider *provider, const OSSL_DISPATCH *in);

/* Enters the names if start-up had to put that off. */
void legacy_names_catch_up(struct provider *provider);

/* The names stay, because any part of the process may hold what it found under them. */
void legacy_names_stop(struct provider *provider);
