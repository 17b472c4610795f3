#include "command/sealed/header.h"

#include <stdbool.h>
#include <string.h>

#define FAMILY "seine/"
#define MAGIC FAMILY "1\n"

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

const char *header_problem(const struct header *header, size_t length)
{
    static const uint8_t zeros[sizeof header->zeros];
    const size_t magic_length = length < sizeof header->magic ? length : sizeof header->magic;

    if (length == 0)
        return "not a Seine file: it is empty";
    if (length >= sizeof header->magic && names_later_version(header))
        return "the file has a newer format; upgrade Seine to open it";
    if (memcmp(header->magic, MAGIC, magic_length) != 0)
        return "not a Seine file; for other programs' data see 'seine raw --help'";
    if (length < sizeof *header)
        return "the file is cut short within its header; get a whole copy";
    if (header->cipher != FILE_TWOFISH && header->cipher != FILE_THREEFISH)
        return "damaged header: it names an unknown cipher; get another copy";
    if (header->cost != KEY_FILE_COST && (header->cost < MIN_COST || header->cost > MAX_COST))
        return "damaged header: its cost is not from 10 to 20; get another copy";
    if (memcmp(header->zeros, zeros, sizeof zeros) != 0)
        return "damaged header: its reserved bytes are not zero; get another copy";
    return NULL;
}
