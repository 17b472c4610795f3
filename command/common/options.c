#include "command/common/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <seine.h>

#include "command/common/bytes.h"
#include "command/common/pipeline.h"
#include "command/common/report.h"
#include "os/process.h"

enum {
    /* What getopt_long returns for an operand, when its letters start with a minus. */
    AN_OPERAND = 1,
};

void print_and_exit(const char *text)
{
    (void)fputs(text, stdout);
    close_standard_output();
    exit(0);
}

static _Noreturn void print_version_and_exit(void)
{
    print_and_exit("seine " SEINE_VERSION "\n");
}

void answer_help_or_version(const char *word, const char *help)
{
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        print_and_exit(help);
    if (strcmp(word, "--version") == 0)
        print_version_and_exit();
}

/* strtoull alone would also take spaces, a sign, and a second 0x. */
static bool take_digits(const char **text, int base, uint64_t *value)
{
    const size_t count = strspn(*text, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
    char *end;

    errno = 0;
    *value = strtoull(*text, &end, base);
    *text += count;
    return count > 0 && end == *text && errno == 0;
}

uint64_t number_argument(const char *option, uint64_t least, uint64_t most)
{
    const char *text = optarg;
    uint64_t value;

    if (!take_digits(&text, 10, &value) || *text || value < least || value > most)
        refuse_usage("%s takes a number from %" PRIu64 " to %" PRIu64 ", not %s", option, least,
                     most, quoted(optarg));
    return value;
}

uint64_t bytes_argument(const char *option, uint64_t least, uint64_t most)
{
    static const char units[] = "KMGT";
    const char *text = optarg;
    uint64_t value;

    const bool is_number = take_digits(&text, skip_word(&text, "0x") ? 16 : 10, &value);
    const char *unit = *text ? strchr(units, toupper((unsigned char)*text)) : NULL;
    const int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (unit) {
        text++;
        skip_word(&text, "iB");
    }
    if (!is_number || *text || value > most >> shift || value << shift < least)
        refuse_usage("%s takes a number from %" PRIu64 " to %" PRIu64 ", not %s; K, M, G and T, or "
                     "KiB and so on, are powers of 1024",
                     option, least, most, quoted(optarg));
    return value << shift;
}

size_t choice_argument(const char *option, const char *const choices[])
{
    char buffer[128];
    struct text list = text_in(buffer, sizeof buffer);

    for (size_t i = 0; choices[i]; i++) {
        if (is_word(optarg, choices[i]))
            return i;
        text_print(&list, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    }
    refuse_usage("%s takes %s, not %s", option, list.data, quoted(optarg));
}

const char *input_operand(const struct options *options, size_t index)
{
    if (options->operand_count > index + 1)
        refuse_usage("%s is one file too many; name the output with -o",
                     quoted(options->operands[index + 1]));
    return options->operand_count > index ? options->operands[index] : "-";
}

/* The message leaves out the option's value, which may be a key. */
static _Noreturn void refuse_option(const char *problem, char *word)
{
    word[strcspn(word, "=")] = '\0';
    const char *shown = quoted(word), *mark = *shown == '-' ? "'" : "";
    refuse_usage("%s %s%s%s", problem, mark, shown, mark);
}

/* getopt's own messages would pass a file name's control characters on to the terminal. */
static int next_valid_option(const struct syntax *syntax, int argc, char **argv)
{
    char *word = argv[optind];
    int index = -1;

    if (!word)
        return -1;
    /* musl's getopt would take this name for standard input as the end of the options. */
    if (strcmp(word, "-") == 0) {
        optarg = argv[optind++];
        return AN_OPERAND;
    }
    const int option = getopt_long(argc, argv, syntax->letters, syntax->names, &index);

    if (option == '?' && word[1] != '-')
        refuse_option("invalid option", (char[]){'-', (char)optopt, '\0'});
    if (option == ':')
        refuse_option("missing value for option", word);
    if (option == '?')
        refuse_option(optopt ? "unexpected value for option" : "unrecognized option", word);
    if (index >= 0 && !syntax->is_like_sha512sum &&
        strcspn(word + 2, "=") != strlen(syntax->names[index].name))
        refuse_option("unrecognized option", word);
    return option;
}

static _Noreturn void refuse_misplaced_command(void)
{
    refuse_usage("put the command last, after --, as in: --from-command -- tar c photos");
}

/* The operands gather at the start of argv, in the places of words that are already read. */
static void finish(struct options *options, int argc, char **argv)
{
    if (options->operands_are_command && (options->operand_count > 0 || optind == argc))
        refuse_misplaced_command();
    while (optind < argc)
        argv[++options->operand_count] = argv[optind++];
    argv[options->operand_count + 1] = NULL;
    options->operands = options->operands_are_command ? argv + 1 : os_expand_wildcards(argv + 1);
    for (options->operand_count = 0; options->operands[options->operand_count];)
        options->operand_count++;

    const size_t wanted = options->threads ? options->threads : os_usable_cores();
    options->threads = os_affordable_threads(smaller(wanted, MAX_THREADS));
}

int next_option(struct options *options, const struct syntax *syntax, int argc, char **argv)
{
    for (;;) {
        const bool options_have_ended =
            options->operand_count > 0 && syntax->is_like_sha512sum && getenv("POSIXLY_CORRECT");
        const int option = options_have_ended ? -1 : next_valid_option(syntax, argc, argv);
        switch (option) {
        case AN_OPERAND:
            if (options->operands_are_command)
                refuse_misplaced_command();
            argv[++options->operand_count] = optarg;
            break;
        case 'o':
            options->output = optarg;
            break;
        case OPTION_FORCE:
            options->force = true;
            options->existing = EXISTING_IS_REPLACED;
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
        case 'h':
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
