#include "command/common/options.h"

#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <seine.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "command/common/pipeline.h"
#include "command/common/report.h"

void print_and_exit(const char *text)
{
    (void)fputs(text, stdout);
    close_standard_output();
    exit(0);
}

void print_version_and_exit(void)
{
    print_and_exit("seine " SEINE_VERSION "\n");
}

uint64_t number_argument(const char *option, uint64_t least, uint64_t most)
{
    char *end;
    errno = 0;
    const uint64_t value = strtoull(optarg, &end, 10);

    if (*optarg < '0' || *optarg > '9' || *end || errno || value < least || value > most)
        refuse_usage("%s takes a number from %" PRIu64 " to %" PRIu64 ", not %s", option, least,
                     most, quoted(optarg));
    return value;
}

size_t choice_argument(const char *option, const char *const choices[])
{
    char list[128] = "";

    for (size_t i = 0; choices[i]; i++) {
        if (strcasecmp(optarg, choices[i]) == 0)
            return i;
        const size_t used = strlen(list);
        const char *separator = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
        (void)snprintf(list + used, sizeof list - used, "%s%s", separator, choices[i]);
    }
    refuse_usage("%s takes %s, not %s", option, list, quoted(optarg));
}

const char *input_operand(const struct options *options, size_t index)
{
    if (options->operand_count > index + 1)
        refuse_usage("%s is one file too many; name the output with -o",
                     quoted(options->operands[index + 1]));
    return options->operand_count > index ? options->operands[index] : "-";
}

/* The call fails only if there are more cores than the set can hold. */
static size_t usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : MAX_THREADS;
}

/* Leaves out any value, which may be a key. */
static _Noreturn void refuse_option(const char *problem, char *word)
{
    word[strcspn(word, "=")] = '\0';
    const char *shown = quoted(word), *mark = *shown == '-' ? "'" : "";
    refuse_usage("%s %s%s%s", problem, mark, shown, mark);
}

/* getopt's own messages would pass a file name's control characters on to the terminal. */
static int next_valid_option(const struct syntax *syntax, int argc, char **argv)
{
    int index = -1;
    const int option = getopt_long(argc, argv, syntax->letters, syntax->names, &index);
    char *word = argv[optind - 1];

    if (option == ':')
        refuse_option("missing value for option", word);
    if (option == '?' && optopt != 0 && optopt < OPTION_FORCE && !strchr(syntax->letters, optopt))
        refuse_option("invalid option", (char[]){'-', (char)optopt, '\0'});
    if (option == '?')
        refuse_option(optopt ? "unexpected value for option" : "unrecognized option", word);
    if (index >= 0 && !syntax->is_like_sha512sum) {
        word = optarg == word ? argv[optind - 2] : word;
        if (strcspn(word + 2, "=") != strlen(syntax->names[index].name))
            refuse_option("unrecognized option", word);
    }
    return option;
}

static void finish(struct options *options, int argc, char **argv)
{
    options->operands = argv + optind;
    options->operand_count = (size_t)(argc - optind);
    if (options->threads == 0)
        options->threads = usable_cores();
    if (options->threads > MAX_THREADS)
        options->threads = MAX_THREADS;
}

int next_option(struct options *options, const struct syntax *syntax, int argc, char **argv)
{
    if (!syntax->is_like_sha512sum)
        unsetenv("POSIXLY_CORRECT");
    for (;;) {
        const int option = next_valid_option(syntax, argc, argv);
        switch (option) {
        case 'o':
            options->output = optarg;
            break;
        case OPTION_FORCE:
            options->force = true;
            break;
        case OPTION_KEY_FILE:
            options->key_file = optarg;
            break;
        case OPTION_QUIET:
            options->quiet = true;
            return option;
        case OPTION_THREADS:
            options->threads = (size_t)number_argument("--threads", 1, UINT32_MAX);
            break;
        case OPTION_HELP:
            print_and_exit(syntax->help);
        case OPTION_VERSION:
            print_version_and_exit();
        case -1:
            finish(options, argc, argv);
            return 0;
        default:
            return option;
        }
    }
}
