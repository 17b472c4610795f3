/* Reading the command line, and the options that the commands share. */
#pragma once

#include <getopt.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "command/common/output.h"

enum {
    OPTION_FORCE = 256,
    OPTION_KEY_FILE,
    OPTION_QUIET,
    OPTION_THREADS,
    OPTION_VERSION,
    FIRST_OWN_OPTION,
};

#define SHARED_LETTERS "-:ho:"
// clang-format off
#define BASIC_OPTIONS                                                                              \
    {"help", no_argument, NULL, 'h'},                                                              \
    {"output", required_argument, NULL, 'o'},                                                      \
    {"version", no_argument, NULL, OPTION_VERSION}
#define SHARED_OPTIONS                                                                             \
    {"force", no_argument, NULL, OPTION_FORCE},                                                    \
    {"key-file", required_argument, NULL, OPTION_KEY_FILE},                                        \
    {"quiet", no_argument, NULL, OPTION_QUIET},                                                    \
    {"threads", required_argument, NULL, OPTION_THREADS},                                          \
    BASIC_OPTIONS
// clang-format on

#define OUTPUT_HELP                                                                                \
    "  -o, --output FILE         write to FILE, which appears only if all went well\n"             \
    "      --force               replace FILE if it exists. Beware: a pipe whose writer fails\n"   \
    "                            partway looks like a whole input\n"                               \
    "      --threads N           use up to N threads (default: all cores)\n"
#define SHARED_HELP                                                                                \
    OUTPUT_HELP "      --quiet               show no progress\n"                                   \
                "  -h, --help, --version\n"

struct syntax {
    const char *letters;
    const struct option *names;
    const char *help;
    /*
     * Such a command takes abbreviations, and obeys POSIXLY_CORRECT. In the others, `--password
     * secret` would pass for --password-file, and the options would end at the cipher's name.
     */
    bool is_like_sha512sum;
};

struct options {
    const char *output, *key_file;
    bool force, quiet;
    enum existing existing;
    bool operands_are_command; /* the caller may set this while it reads options */
    size_t threads;
    char **operands; /* ends with NULL */
    size_t operand_count;
};

/*
 * Returns the next option of the command's own, with `optarg` set, or 0 when `options` is whole.
 * --quiet is both noted and returned, since for `sum` its place among the others counts.
 */
int next_option(struct options *options, const struct syntax *syntax, int argc, char **argv);

/* The operand at `index`, which must be the last, or "-" if there is none. */
const char *input_operand(const struct options *options, size_t index);

uint64_t number_argument(const char *option, uint64_t least, uint64_t most);
/* A count of bytes may be in hex after 0x, and may end in K, M, G or T, or KiB and so on. */
uint64_t bytes_argument(const char *option, uint64_t least, uint64_t most);

/* The index of `optarg` in a list that ends with NULL. */
size_t choice_argument(const char *option, const char *const choices[]);

_Noreturn void print_and_exit(const char *text);
/* Prints the help or the version and exits, if the word asks for one of them. */
void answer_help_or_version(const char *word, const char *help);
