#include "command/sealed/unlock.h"

#include <ctype.h>

#include "command/common/report.h"
#include "command/sealed/advice.h"
#include "command/sealed/key_text.h"

struct header read_header(struct input *input, bool accepts_damage)
{
    struct header header;
    const size_t length = input_read(input, (uint8_t *)&header, sizeof header);

    input_check(input);
    const enum header_fault fault = header_fault(&header, length);
    if (fault != HEADER_IS_VALID && (!accepts_damage || length < sizeof header))
        fail(input->name, "%s", advice_on_header(fault));
    return header;
}

bool is_secret_of_right_kind(const struct source *source, const struct header *header)
{
    return (source->key_file != NULL) == (header->cost == KEY_FILE_COST);
}

bool unlock(struct file_keys *keys, const struct header *header, const struct bytes *secret)
{
    derive_file_keys(keys, header, secret);
    return keys_fit(keys, header);
}

/* Returns the form in which the key opens the file, or SAVED_FORMS if there is none. */
static unsigned find_saved_form(const struct header *header, const struct bytes *key)
{
    struct file_keys keys;
    unsigned form = 0;

    for (; form < SAVED_FORMS; form++) {
        struct bytes saved = key_saved_as(key, form);
        const bool opens = saved.length >= MIN_KEY_FILE && unlock(&keys, header, &saved);
        bytes_free(&saved);
        if (opens)
            break;
    }
    OPENSSL_cleanse(&keys, sizeof keys);
    return form;
}

static void explain_key(struct text *cause, const struct header *header, const char *path,
                        const struct bytes *key)
{
    const unsigned form = find_saved_form(header, key);

    if (form == SAVED_FORMS) {
        text_add(cause, "wrong key, or a damaged header");
        return;
    }
    text_print(cause,
               "the key file %s was saved again with another line end or encoding; it opens this "
               "file if it has %s line ends, %s at its end, and %s byte-order mark",
               quoted(path), form & SAVED_WITH_CRLF ? "CRLF" : "LF",
               form & SAVED_WITH_FINAL_LINE_END ? "one" : "none",
               form & SAVED_WITH_MARK ? "a UTF-8" : "no");
}

static bool is_ascii(const struct bytes *text)
{
    uint8_t all = 0;

    for (size_t i = 0; i < text->length; i++)
        all |= text->data[i];
    return all < 0x80;
}

static void explain_password(struct text *cause, const struct source *source,
                             const struct bytes *password)
{
    const bool is_saved = source->password_file || source->variable;

    text_add(cause, "wrong password, or a damaged header");
    /* An editor may have added the white space, and it is hard to see. */
    if (is_saved && isspace(password->data[password->length - 1]))
        text_add(cause, "; the password's line ends in a space or a lone CR, which counts");
    else if (is_saved && !is_ascii(password))
        text_add(cause, "; the password has letters outside ASCII, whose encoding counts");
}

void fail_to_unlock(const struct input *input, const struct header *header,
                    const struct source *source, struct bytes *secret, const char *ending)
{
    const enum header_fault fault = header_fault(header, sizeof *header);
    char buffer[1024];
    struct text cause = text_in(buffer, sizeof buffer);

    if (fault != HEADER_IS_VALID)
        text_add(&cause, advice_on_header(fault));
    else if (!is_secret_of_right_kind(source, header))
        text_add(&cause,
                 source->key_file
                     ? "this was encrypted with a password, not a key file; use "
                       "--password-file, or no option to type it"
                     : "this was encrypted with a key file, not a password; use --key-file");
    else if (header_was_reencoded(header))
        text_add(&cause, "this Seine file was saved as text, in UTF-8; get another copy");
    else if (source->key_file)
        explain_key(&cause, header, source->key_file, secret);
    else
        explain_password(&cause, source, secret);
    bytes_free(secret);
    fail(input->name, "%s%s", cause.data, ending);
}
