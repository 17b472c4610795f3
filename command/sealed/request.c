#include "command/sealed/request.h"

#include "command/common/report.h"
#include "command/sealed/password.h"

static void read_option(struct request *request, int option)
{
    static const char *const ciphers[] = {"twofish", "threefish", NULL};

    switch (option) {
    case OPTION_CIPHER:
        request->cipher = FILE_TWOFISH + choice_argument("--cipher", ciphers);
        break;
    case OPTION_COST:
        request->cost = (unsigned)number_argument("--cost", MIN_COST, MAX_COST);
        break;
    case OPTION_FROM_COMMAND:
        request->options.operands_are_command = true;
        break;
    case OPTION_LENGTH:
        request->length = bytes_argument("--length", 0, INT64_MAX);
        break;
    case OPTION_NEW_KEY_FILE:
        request->new_secret.key_file = optarg;
        break;
    case OPTION_NEW_PASSWORD_ENV:
        request->new_secret.variable = optarg;
        break;
    case OPTION_NEW_PASSWORD_FILE:
        request->new_secret.password_file = optarg;
        break;
    case OPTION_PASSWORD_ENV:
        request->secret.variable = optarg;
        break;
    case OPTION_PASSWORD_FILE:
        request->secret.password_file = optarg;
        break;
    case OPTION_SALVAGE:
        request->salvages = true;
        break;
    case OPTION_SKIP:
        request->skip = bytes_argument("--skip", 0, INT64_MAX);
        break;
    default:
        break;
    }
}

void read_request(struct request *request, const struct option *names, const char *help, int argc,
                  char **argv)
{
    const struct syntax syntax = {SHARED_LETTERS, names, help, false};

    *request = (struct request){
        .word = argv[0],
        .secret.prefix = "--",
        .new_secret.prefix = "--new-",
        .length = OPEN_END,
    };
    for (int option; (option = next_option(&request->options, &syntax, argc, argv));)
        read_option(request, option);
    if (!request->options.operands_are_command)
        request->path = input_operand(&request->options, 0);
    request->secret.key_file = request->options.key_file;
    source_check(&request->secret);
    source_check(&request->new_secret);
}

unsigned cost_for(const struct request *request, const struct source *source, unsigned usual)
{
    if (source->key_file && request->cost)
        refuse_usage("--cost is for passwords, and %skey-file gives none", source->prefix);
    return source->key_file ? KEY_FILE_COST : request->cost ? request->cost : usual;
}

struct bytes ask_for(const struct request *request, const struct source *source, const char *remark,
                     bool twice)
{
    const char *output = request->options.output;
    char buffer[640];
    struct text purpose = text_in(buffer, sizeof buffer);

    text_print(&purpose, "seine %s", request->word);
    if (!request->path)
        text_print(&purpose, " from %s", quoted(request->options.operands[0]));
    else if (strcmp(request->path, "-") != 0)
        text_print(&purpose, " %s", quoted(request->path));
    else if (!output)
        text_add(&purpose, " from standard input");
    if (output)
        text_print(&purpose, " -o %s", quoted(output));
    text_add(&purpose, remark);
    return ask_password(purpose.data, twice, source->prefix);
}
