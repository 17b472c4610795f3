#include "command/sealed/unlock.h"

#include <ctype.h>

#include "command/common/report.h"

static const char *salvage_limit(const struct request *request)
{
    return request->salvages ? "; --salvage cannot recover from a damaged header" : "";
}

static struct header read_header(struct input *input, const struct request *request)
{
    const bool has_key_file = request->secret.key_file != NULL;
    struct header header;
    const size_t length = input_read(input, (uint8_t *)&header, sizeof header);

    input_check(input);
    const char *problem = header_problem(&header, length);
    if (problem)
        fail(input->name, "%s%s", problem, salvage_limit(request));
    if (has_key_file && header.cost != KEY_FILE_COST)
        fail(input->name, "this was encrypted with a password, not a key file; use "
                          "--password-file, or no option to type it");
    if (!has_key_file && header.cost == KEY_FILE_COST)
        fail(input->name, "this was encrypted with a key file, not a password; use --key-file");
    return header;
}

/* An editor may have added the white space, and it is hard to see. */
static bool ends_in_white_space(const struct bytes *password)
{
    return isspace(password->data[password->length - 1]);
}

struct header unlock(struct file_keys *keys, struct input *input, const struct request *request,
                     struct bytes *secret, const char *remark)
{
    const struct header header = read_header(input, request);
    const bool is_saved_password = secret->data && !request->secret.key_file;

    if (!secret->data)
        *secret = ask_for(request, remark, false);
    derive_file_keys(keys, &header, secret);
    const char *advice = is_saved_password && ends_in_white_space(secret)
                             ? "; the password's line ends in a space or a lone CR, which counts"
                             : "";
    bytes_free(secret);
    if (CRYPTO_memcmp(keys->derived.check, header.check, sizeof header.check) == 0)
        return header;
    if (header_was_reencoded(&header))
        fail(input->name, "this Seine file was saved as text, in UTF-8; get another copy");
    fail(input->name, "wrong %s, or a damaged header%s%s",
         request->secret.key_file ? "key" : "password", advice, salvage_limit(request));
}
