/* For tests of the legacy-names setting. Each case has a process of its own. */
#pragma once

#include <openssl/conf.h>
#include <openssl/objects.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/evp.h"

#define OID "1.3.6.1.4.1.25258.3.3"
#define ON "legacy-names = yes\n"
#define PROVIDERS "providers = providers\n"
#define FIPS "alg_section = fips\n"

enum {
    HAS_NIDS = OPENSSL_VERSION_MAJOR == 3,
};

/* Each ends with an entry that has no name. */
extern const struct CMUnitTest table_cases[], startup_cases[], fips_cases[], host_cases[];

/* `modules` are the lines of the top section, in order, and `settings` those of Seine's. */
bool configure(OSSL_LIB_CTX *context, const char *modules, const char *settings);
OSSL_LIB_CTX *new_context(const char *modules, const char *settings);
void use_as_default_configuration(const char *file);

bool is_twofish_256(const EVP_CIPHER *cipher);
bool is_skein_512(const EVP_MD *digest);
bool names_work(void);
size_t table_size(void);
bool module_is_loaded(void);

const char *build_info(const OSSL_PROVIDER *provider);

/* Checks what Seine's build info says of the names. NULL stands for nothing. */
void expect_report(OSSL_LIB_CTX *context, const char *report);
void expect_all_entered(OSSL_LIB_CTX *context, size_t count);

/* Seine works, gives that report, touches no table and can be unloaded. */
void expect_no_trace(const char *modules, const char *settings, const char *report);
