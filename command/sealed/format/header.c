#include "command/sealed/format/header.h"

#include <string.h>

#define FAMILY "seine/"
#define MAGIC FAMILY "1\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

struct header header_new(enum file_cipher cipher, unsigned cost)
{
    struct header header = {.cipher = (uint8_t)cipher, .cost = (uint8_t)cost};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    return header;
}

static bool is_digit_from(uint8_t byte, uint8_t least)
{
    return byte >= least && byte <= '9';
}

static bool names_later_version(const struct header *header)
{
    const uint8_t *version = header->magic + strlen(FAMILY);

    return memcmp(header->magic, FAMILY, strlen(FAMILY)) == 0 &&
           (version[1] == '\n' ? is_digit_from(version[0], '2')
                               : is_digit_from(version[0], '1') && is_digit_from(version[1], '0'));
}

static bool holds_at(const struct header *header, size_t length, size_t offset, const char *bytes,
                     size_t count)
{
    return offset + count <= length && memcmp((const char *)header + offset, bytes, count) == 0;
}

/* The offsets allow for either byte order, with or without a byte-order mark. */
static bool is_in_utf16(const struct header *header, size_t length)
{
    static const char wide[] = "s\0e\0i\0n\0e\0/";

    for (size_t offset = 0; offset <= 3; offset++)
        if (holds_at(header, length, offset, wide, sizeof wide - 1))
            return true;
    return false;
}

enum header_fault header_fault(const struct header *header, size_t length)
{
    static const char with_cr[] = FAMILY "1\r", with_mark[] = BYTE_ORDER_MARK FAMILY;
    static const uint8_t zeros[sizeof header->zeros];
    const size_t magic_length = length < sizeof header->magic ? length : sizeof header->magic;

    if (length == 0)
        return HEADER_IS_EMPTY;
    if (length >= sizeof header->magic && names_later_version(header))
        return HEADER_IS_NEWER;
    if (is_in_utf16(header, length))
        return HEADER_IS_IN_UTF16;
    if (holds_at(header, length, 0, with_cr, sizeof with_cr - 1))
        return HEADER_HAS_OTHER_LINE_END;
    if (holds_at(header, length, 0, with_mark, sizeof with_mark - 1))
        return HEADER_HAS_BYTE_ORDER_MARK;
    if (memcmp(header->magic, MAGIC, magic_length) != 0)
        return HEADER_IS_FOREIGN;
    if (length < sizeof *header)
        return HEADER_IS_CUT_SHORT;
    if (header->cipher != FILE_TWOFISH && header->cipher != FILE_THREEFISH)
        return HEADER_HAS_WRONG_CIPHER;
    if (header->cost != KEY_FILE_COST && (header->cost < MIN_COST || header->cost > MAX_COST))
        return HEADER_HAS_WRONG_COST;
    if (memcmp(header->zeros, zeros, sizeof zeros) != 0)
        return HEADER_HAS_WRONG_ZEROS;
    return HEADER_IS_VALID;
}

bool header_was_reencoded(const struct header *header)
{
    size_t count = 0;

    for (size_t i = offsetof(struct header, salt); i < sizeof *header; i++)
        count += holds_at(header, sizeof *header, i, REPLACEMENT_CHARACTER, 3);
    return count >= 2;
}
