#include "command/sealed/key_text.h"

#include <openssl/asn1.h>
#include <openssl/err.h>

#include "command/common/report.h"

enum {
    LEAST_HEX_DIGITS = 64,
    LEAST_BASE64_DIGITS = 43,
    /* These two stand for the UTF-16 units beyond Latin-1. */
    NOT_ASCII = 0x80,
    RARE_UNIT = 0x81,
};

static bool is_utf16(const struct bytes *key)
{
    return key->length % 2 == 0 &&
           (bytes_start_with(key, "\xff\xfe") || bytes_start_with(key, "\xfe\xff"));
}

static bool is_space(uint8_t byte)
{
    return (byte == ' ') | (byte == '\t') | (byte == '\r') | (byte == '\n');
}

static bool is_from(uint8_t byte, uint8_t first, uint8_t last)
{
    return (uint8_t)(byte - first) <= (uint8_t)(last - first);
}

/* The common units are alphabets, punctuation, kana, Han, Hangul and the full-width forms. */
static uint8_t byte_for_unit(uint8_t high, uint8_t low)
{
    const bool is_han = is_from(high, 0x4e, 0x9f), is_hangul = is_from(high, 0xac, 0xd7);
    const bool is_common = (high <= 0x20) | (high == 0x30) | is_han | is_hangul | (high == 0xff);
    return high ? RARE_UNIT - is_common : low;
}

/* Returns a copy with no byte-order mark or final white space, and a byte for each UTF-16 unit. */
static struct bytes bare_text(const struct bytes *key)
{
    struct bytes text = {allocate(key->length, 1), 0};

    if (is_utf16(key)) {
        const size_t low = key->data[0] == 0xfe;
        for (size_t at = 2; at < key->length; at += 2)
            text.data[text.length++] = byte_for_unit(key->data[at + 1 - low], key->data[at + low]);
    } else {
        const size_t mark = bytes_start_with(key, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
        text.length = key->length - mark;
        memcpy(text.data, key->data + mark, text.length);
    }
    while (text.length > 0 && is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

/* The counts take no branch or look-up on a byte, since the bytes are secret. */
static size_t count_from(const struct bytes *text, uint8_t first, uint8_t last)
{
    size_t count = 0;

    for (size_t i = 0; i < text->length; i++)
        count += is_from(text->data[i], first, last);
    return count;
}

static size_t count_of(const struct bytes *text, const char *set)
{
    size_t count = 0;

    for (; *set; set++)
        count += count_from(text, (uint8_t)*set, (uint8_t)*set);
    return count;
}

/* The shares are such that 32 random bytes pass for text less than once in 10^7 times. */
static bool is_plain_text(const struct bytes *text, bool was_utf16)
{
    const size_t ascii = count_from(text, ' ', '~') + count_of(text, "\t\r\n"),
                 others = count_from(text, NOT_ASCII, UINT8_MAX);

    if (ascii + others < text->length)
        return false;
    if (was_utf16)
        return 8 * ascii >= text->length || count_from(text, RARE_UNIT, RARE_UNIT) == 0;
    const bool is_utf8 = ASN1_mbstring_copy(NULL, text->data, (int)text->length, MBSTRING_UTF8,
                                            B_ASN1_UTF8STRING) > 0;
    ERR_clear_error();
    /* An older code page has a letter outside ASCII here and there. */
    return is_utf8 || 10 * others <= text->length;
}

static bool is_long_base64(const struct bytes *text)
{
    const size_t upper = count_from(text, 'A', 'Z'), lower = count_from(text, 'a', 'z'),
                 dashes = count_of(text, "-_"), padding = count_of(text, "=");
    const size_t digits =
        upper + lower + dashes + count_from(text, '0', '9') + count_of(text, "+/");

    if (digits < LEAST_BASE64_DIGITS || digits + padding + count_of(text, "\r\n") < text->length)
        return false;
    if (padding > 0)
        return padding <= 2 && (digits + padding) % 4 == 0 && text->data[text->length - 1] == '=';
    /*
     * Words that are run together or joined by dashes are mostly in one case, or rich in the
     * commonest letters. 43 random digits look like that about once in 10^5 times.
     */
    return digits % 4 != 1 && upper > 0 && lower > 0 &&
           5 * ((upper > lower ? upper : lower) + dashes) <= 4 * digits &&
           20 * count_of(text, "etaoinshrdl") <= 9 * digits;
}

static bool spells_long_key(const struct bytes *text)
{
    const size_t prefix = bytes_start_with(text, "0x") ? 2 : 0;
    const struct bytes rest = {text->data + prefix, text->length - prefix};
    const size_t digits =
        count_from(&rest, '0', '9') + count_from(&rest, 'a', 'f') + count_from(&rest, 'A', 'F');

    /* Hex is base64 too by its letters, but has fewer bits in each. */
    if (digits + count_of(&rest, " \t\r\n:") == rest.length)
        return digits >= LEAST_HEX_DIGITS;
    return is_long_base64(text);
}

bool key_is_guessable_text(const struct bytes *key)
{
    struct bytes text = bare_text(key);
    const bool is_guessable = is_plain_text(&text, is_utf16(key)) && !spells_long_key(&text);

    bytes_free(&text);
    return is_guessable;
}

static void append(struct bytes *bytes, const char *string)
{
    for (; *string; string++)
        bytes->data[bytes->length++] = (uint8_t)*string;
}

struct bytes key_saved_as(const struct bytes *key, unsigned form)
{
    const char *line_end = form & SAVED_WITH_CRLF ? "\r\n" : "\n";
    struct bytes text = bare_text(key);
    struct bytes saved = {allocate(2 * text.length + sizeof UTF8_MARK "\r\n", 1), 0};

    append(&saved, form & SAVED_WITH_MARK ? UTF8_MARK : "");
    for (size_t i = 0; i < text.length; i++) {
        /* The text does not end in a CR, so a byte follows each. */
        if (text.data[i] == '\n')
            append(&saved, line_end);
        else if (text.data[i] != '\r' || text.data[i + 1] != '\n')
            saved.data[saved.length++] = text.data[i];
    }
    append(&saved, form & SAVED_WITH_FINAL_LINE_END ? line_end : "");
    bytes_free(&text);
    return saved;
}
