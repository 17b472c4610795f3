#include "command/sum/request.h"

#include "command/common/report.h"
#include "command/common/secret.h"
#include "command/common/suggest.h"

enum {
    OPTION_CUSTOM = FIRST_OWN_OPTION,
    OPTION_IGNORE_MISSING,
    OPTION_RECURSIVE,
    OPTION_SKIP_FOREIGN,
    OPTION_STATUS,
    OPTION_STRICT,
    OPTION_TAG,
    OPTION_TREE,
};

static const char help[] =
    "Usage: skeinsum [OPTION]... [FILE]...\n"
    "       seine sum [OPTION]... [FILE]...\n"
    "\n"
    "Prints or checks Skein checksums, as sha512sum does SHA-512's. With no FILE, or when\n"
    "FILE is -, it reads standard input.\n"
    "\n"
    "  -a, --algorithm NAME      a digest from 'seine list' (default: SKEIN-512-512)\n"
    "  -l, --length BITS         another output size: a multiple of 8, up to 65536; 0 is the "
    "usual\n"
    "      --tree                SKEIN-512-512-TREE, which hashes one file on all cores\n"
    "      --custom TEXT         a personalization string\n"
    "      --key-file FILE       compute Skein-MAC, with FILE's bytes as the key. It vouches for\n"
    "                            each file's content, not its name or that the list is whole\n"
    "      --recursive           hash the regular files under each folder, following no links\n"
    "      --tag                 write BSD-style lines, which name the algorithm\n"
    "  -b, --binary              mark each name with *\n"
    "  -t, --text                do not (the default); the checksum is the same\n"
    "  -z, --zero                end lines with NUL, and do not escape names\n" OUTPUT_HELP
    "  -h, --help, --version\n"
    "\n"
    "  -c, --check               read checksums from the FILEs, and check them. An improperly\n"
    "                            formatted line fails the check\n"
    "      --ignore-missing      pass over files that do not exist\n"
    "      --quiet               print no OK lines, and show no progress\n"
    "      --skip-foreign        pass over lines that are not Skein's, such as a signature's\n"
    "      --status              print no results; the exit status tells\n"
    "      --strict              do not skip foreign lines (the default)\n"
    "  -w, --warn                name every improperly formatted line, not just the first 20\n"
    "\n"
    "Examples:\n"
    "  skeinsum --recursive photos -o SUMS\n"
    "  skeinsum -c SUMS\n"
    "  skeinsum --tree --tag disk.img\n";

static const struct option names[] = {
    {"algorithm", required_argument, NULL, 'a'},
    {"binary", no_argument, NULL, 'b'},
    {"c", no_argument, NULL, 'c'}, /* sha512sum's abbreviation, which --custom would spoil */
    {"check", no_argument, NULL, 'c'},
    {"custom", required_argument, NULL, OPTION_CUSTOM},
    {"ignore-missing", no_argument, NULL, OPTION_IGNORE_MISSING},
    {"length", required_argument, NULL, 'l'},
    {"recursive", no_argument, NULL, OPTION_RECURSIVE},
    {"skip-foreign", no_argument, NULL, OPTION_SKIP_FOREIGN},
    {"status", no_argument, NULL, OPTION_STATUS},
    {"strict", no_argument, NULL, OPTION_STRICT},
    {"tag", no_argument, NULL, OPTION_TAG},
    {"text", no_argument, NULL, 't'},
    {"tree", no_argument, NULL, OPTION_TREE},
    {"warn", no_argument, NULL, 'w'},
    {"zero", no_argument, NULL, 'z'},
    SHARED_OPTIONS,
    {0},
};

static struct algorithm look_up_digest(const char *name)
{
    EVP_MD *digest = EVP_MD_fetch(library(), name, SEINE_ONLY);
    struct algorithm algorithm;

    if (!digest) {
        const struct names digests = library_names(OSSL_OP_DIGEST);
        refuse_unknown_name("digest", name, &digests);
    }
    name = EVP_MD_get0_name(digest);
    if (!algorithm_parse(&algorithm, name, strlen(name)))
        refuse_usage("%s has no fixed size; for another length of Skein use -l", name);
    EVP_MD_free(digest);
    return algorithm;
}

static void apply_length(struct sum_request *request, unsigned bits)
{
    if (request->algorithm.is_tree)
        refuse_usage("--length does not apply to a tree; for 256 bits use -a SKEIN-512-256-TREE");
    if (bits % 8 != 0)
        refuse_usage("--length takes a multiple of 8, not %u", bits);
    request->algorithm.bits = bits;
    request->has_length = true;
}

/* The refusals have sha512sum's words, and its order. */
static void check_combination(const struct sum_request *request, bool has_mode)
{
    static const char *const verbosities[] = {
        [SAY_FAILURES] = "--quiet", [SAY_NOTHING] = "--status", [SAY_IMPROPER_LINES] = "--warn"};
    const char *for_checking = request->ignores_missing            ? "--ignore-missing"
                               : request->verbosity != SAY_RESULTS ? verbosities[request->verbosity]
                               : request->is_strict                ? "--strict"
                               : request->skips_foreign            ? "--skip-foreign"
                                                                   : NULL;

    if (request->tags && !request->marks_binary)
        refuse_usage("--tag does not support --text mode");
    if (!request->checks) {
        if (request->recurses && request->options.operand_count == 0)
            refuse_usage("--recursive needs a folder, such as .");
        if (for_checking)
            refuse_usage("the %s option is meaningful only when verifying checksums", for_checking);
        return;
    }
    if (request->ends_with_nul)
        refuse_usage("the --zero option is not supported when verifying checksums");
    if (request->tags)
        refuse_usage("the --tag option is meaningless when verifying checksums");
    if (has_mode)
        refuse_usage("the --binary and --text options are meaningless when verifying checksums");
    if (request->recurses)
        refuse_usage("the --recursive option is meaningless when verifying checksums");
    if (request->options.output)
        refuse_usage("the -o option is not supported when verifying checksums");
}

static void note_flag(struct sum_request *request, int option)
{
    switch (option) {
    case 'b':
    case 't':
        request->marks_binary = option == 'b';
        break;
    case 'c':
        request->checks = true;
        break;
    case 'w':
        request->verbosity = SAY_IMPROPER_LINES;
        break;
    case 'z':
        request->ends_with_nul = true;
        break;
    case OPTION_IGNORE_MISSING:
        request->ignores_missing = true;
        break;
    case OPTION_QUIET:
        request->verbosity = SAY_FAILURES;
        break;
    case OPTION_RECURSIVE:
        request->recurses = true;
        break;
    case OPTION_STATUS:
        request->verbosity = SAY_NOTHING;
        break;
    case OPTION_SKIP_FOREIGN:
    case OPTION_STRICT:
        request->is_strict = option == OPTION_STRICT;
        request->skips_foreign = option == OPTION_SKIP_FOREIGN;
        break;
    case OPTION_TAG:
        request->tags = request->marks_binary = true;
        break;
    default:
        break;
    }
}

void read_sum_request(struct sum_request *request, int argc, char **argv)
{
    static const struct syntax syntax = {SHARED_LETTERS "a:bcl:twz", names, help, true};
    static const char *const standard_input[] = {"-", NULL};
    const char *name = NULL;
    unsigned bits = 0;
    bool has_mode = false;

    *request = (struct sum_request){0};
    for (int option; (option = next_option(&request->options, &syntax, argc, argv));) {
        if (option == 'a' || option == OPTION_TREE)
            name = option == 'a' ? optarg : "SKEIN-512-512-TREE";
        else if (option == 'l')
            bits = strcmp(optarg, "0") == 0
                       ? 0
                       : (unsigned)number_argument("--length", 8, MAX_DIGEST_BITS);
        else if (option == OPTION_CUSTOM)
            request->settings.custom = optarg;
        else
            note_flag(request, option);
        has_mode = has_mode || option == 'b' || option == 't';
    }
    check_combination(request, has_mode);
    request->has_algorithm = name != NULL;
    request->algorithm = look_up_digest(name ? name : "SKEIN-512-512");
    if (bits)
        apply_length(request, bits);
    request->paths = request->options.operand_count > 0
                         ? (const char *const *)request->options.operands
                         : standard_input;
    if (request->options.key_file)
        request->settings.key = read_key_file(request->options.key_file, request->paths);
}
