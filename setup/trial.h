/* Runs the real openssl command on a configuration, to see what programs would get. */
#ifndef SEINE_SETUP_TRIAL_H
#define SEINE_SETUP_TRIAL_H

#include <stdbool.h>

struct trial {
    const char *listing;     /* of the active providers; empty if OpenSSL does not start */
    const char *tls_ciphers; /* NULL if TLS does not start */
    const char *failure;     /* NULL if start-up, random numbers and SHA-256 all work */
    const char *seine_info;  /* the module's build info; NULL if it is not loaded */
    const char *seine_failure;
};

struct trial trial_run(const char *text);

/* As trial_run, but as if the package had been removed. */
struct trial trial_run_without_module(const char *text, const char *section);

bool trial_has_provider(const struct trial *trial, const char *name);

/* Refuses if anything but Seine works before and not after. */
void trial_require_no_loss(const struct trial *before, const struct trial *after);

#endif
