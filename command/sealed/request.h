/* What `encrypt`, `decrypt` or `rekey` was asked to do. */
#pragma once

#include "command/common/options.h"
#include "command/sealed/header.h"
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
    "      --key-file FILE       use FILE's bytes, 32 to 1 MiB of them, instead of a password\n"

/* What was not given is zero, but for the length. */
struct request {
    const char *word; /* the command's */
    struct options options;
    const char *path; /* NULL if the operands are a command */
    struct source secret, new_secret;
    enum file_cipher cipher;
    unsigned cost;
    uint64_t skip, length; /* the length may be UNKNOWN_SIZE */
    bool salvages;
};

void read_request(struct request *request, const struct option *names, const char *help, int argc,
                  char **argv);

/* The cost for a new header, where a password gets `usual` unless --cost was given. */
unsigned cost_for(const struct request *request, const struct source *source, unsigned usual);

/* Asks on the terminal, with the job and its files in the prompt. `remark` follows those. */
struct bytes ask_for(const struct request *request, const char *remark, bool twice);
