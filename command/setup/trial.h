/* Starts OpenSSL with a configuration, in other processes, to see what programs would get. */
#pragma once

#include <stdbool.h>

struct trial {
    const char *facts; /* as probe.h lists them */
    bool starts;
    const char *failure; /* NULL if start-up, random numbers and SHA-256 all work */

    /*
     * OpenSSL skips every configuration module after one that fails, in silence unless
     * config_diagnostics = 1. These are the errors with that line added, or NULL if all ran.
     */
    const char *module_errors;

    const char *tls_ciphers; /* NULL if TLS does not start */
    const char *seine_info;  /* the module's build info; NULL if it is not loaded */
    const char *seine_failure;
    const char *legacy_names; /* how many were entered, or why none were; NULL if it does not say */
    const char *missing_names; /* "all", "some" or NULL */
};

struct trial trial_run(const char *text);

/* As trial_run, but from the section that nodejs_conf names, which must exist. */
struct trial trial_run_as_node(const char *text);

/* The same configuration, as it would be if the package had been removed. */
const char *trial_text_without_module(const char *text, const char *settings_section);

/* NULL if the trial has no such fact. */
const char *trial_fact(const struct trial *trial, const char *key);

bool trial_has_provider(const struct trial *trial, const char *name);

/* Whether "activate = value" turns a provider on. The value is one plain word. */
bool trial_host_activates_on(const char *value);
