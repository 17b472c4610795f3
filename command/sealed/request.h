/* What `encrypt`, `decrypt` or `rekey` was asked to do. */
#pragma once

#include "command/common/options.h"
#include "command/sealed/format/header.h"
#include "command/sealed/source.h"

enum {
    DEFAULT_COST = 18,
};

enum {
    OPTION_CIPHER = FIRST_OWN_OPTION,
    OPTION_COST,
    OPTION_FROM_COMMAND,
    OPTION_LENGTH,
    OPTION_NEW_KEY_FILE,
    OPTION_NEW_PASSWORD_ENV,
    OPTION_NEW_PASSWORD_FILE,
    OPTION_PASSWORD_ENV,
    OPTION_PASSWORD_FILE,
    OPTION_SALVAGE,
    OPTION_SKIP,
};

// clang-format off
#define SEALED_OPTIONS                                                                             \
    {"password-env", required_argument, NULL, OPTION_PASSWORD_ENV},                                \
    {"password-file", required_argument, NULL, OPTION_PASSWORD_FILE},                              \
    SHARED_OPTIONS
// clang-format on

#define SECRET_HELP                                                                                \
    "      --password-file FILE  the password is FILE's first line\n"                              \
    "      --password-env NAME   the password is the value of the variable NAME\n"                 \
    "      --key-file FILE       use FILE's random bytes, as from keygen, and no password\n"

/* A field whose option was not given is zero, except that the length is OPEN_END. */
struct request {
    const char *word; /* that names the command */
    struct options options;
    const char *path; /* NULL if the operands are a command */
    struct source secret, new_secret;
    enum file_cipher cipher;
    unsigned cost;
    uint64_t skip, length;
    bool salvages;
};

void read_request(struct request *request, const struct option *names, const char *help, int argc,
                  char **argv);

/* The cost for a new header, where a password gets `usual` unless --cost was given. */
unsigned cost_for(const struct request *request, const struct source *source, unsigned usual);

/*
 * Asks on the terminal, with the job and its files in the prompt, and then `remark`. Echo stays off
 * until os_stop_asking().
 */
struct bytes ask_for(const struct request *request, const struct source *source, const char *remark,
                     bool twice);
