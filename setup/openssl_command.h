#ifndef SEINE_SETUP_OPENSSL_COMMAND_H
#define SEINE_SETUP_OPENSSL_COMMAND_H

struct outcome {
    const char *output;
    const char *failure; /* the command and what it printed; NULL on success */
};

/* Runs the openssl command that belongs to this libcrypto, on an empty input. */
struct outcome openssl_run(const char *config_path, const char *const arguments[]);

#endif
