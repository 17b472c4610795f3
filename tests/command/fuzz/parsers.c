/*
 * Fuzzes the command's parsers: of a file's header, of manifests and of hex. The first byte picks
 * one. Beyond not crashing, what a parser accepts must mean what it says.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "command/common/hex.h"
#include "command/sealed/format/header.h"
#include "command/sum/manifest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void expect(bool condition)
{
    if (!condition)
        abort();
}

static void fuzz_header(const uint8_t *data, size_t size)
{
    struct header header = {0};
    const size_t length = size < sizeof header ? size : sizeof header;

    memcpy(&header, data, length);
    const bool is_valid = length == 80 && memcmp(data, "seine/1\n", 8) == 0 &&
                          (data[8] == 1 || data[8] == 2) &&
                          (data[9] == 0 || (data[9] >= 10 && data[9] <= 20)) &&
                          memcmp(data + 10, "\0\0\0\0\0\0", 6) == 0;
    expect(is_valid == (header_fault(&header, length) == HEADER_IS_VALID));
}

/* The bytes are the text's digits, in order, with none dropped. */
static void fuzz_hex(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    expect(text);
    const size_t room = strlen(text) / 2;
    uint8_t *bytes = malloc(room > 0 ? room : 1);
    size_t length, digits = 0;

    expect(bytes);
    if (hex_parse(bytes, &length, text)) {
        const char *prefix = strpbrk(text, "xX");
        for (const char *c = prefix ? prefix + 1 : text; *c; c++) {
            if (strchr(" \t\r\n:", *c)) {
                expect(digits % 2 == 0);
                continue;
            }
            expect(digits < 2 * length);
            const unsigned nibble = digits % 2 ? bytes[digits / 2] & 15 : bytes[digits / 2] >> 4;
            expect(tolower((unsigned char)*c) == "0123456789abcdef"[nibble]);
            digits++;
        }
        expect(digits == 2 * length);
    }
    free(bytes);
    free(text);
}

struct source {
    const uint8_t *data;
    size_t size;
};

/* In parts of an awkward size, as from a pipe. */
static size_t read_source(void *argument, uint8_t *buffer, size_t size)
{
    struct source *source = argument;
    const size_t length = source->size < size - 1 ? source->size : size - 1;

    memcpy(buffer, source->data, length);
    *source = (struct source){source->data + length, source->size - length};
    return length;
}

/* Written out again with a tag, a line must read back the same. */
static void check_round_trip(const struct line *line)
{
    static struct line again;
    static char buffer[3 * MAX_LINE];
    struct text text = text_in(buffer, sizeof buffer);
    char tag[MAX_ALGORITHM_NAME];

    algorithm_tag(tag, line->algorithm);
    text_print(&text, "\\%s (", tag);
    add_escaped_name(&text, line->name);
    text_add(&text, ") = ");
    for (size_t i = 0; i < line->algorithm.bits / 8; i++)
        text_print(&text, "%02x", line->digest[i]);

    struct manifest manifest = {
        .read = read_source,
        .source = &(struct source){(const uint8_t *)text.data, text.length},
        .algorithm = line->algorithm,
        .allows_no_other = true,
    };
    expect(text.length > MAX_LINE ||
           (manifest_read(&manifest, &again) == LINE_CHECKSUM &&
            strcmp(again.name, line->name) == 0 &&
            memcmp(again.digest, line->digest, line->algorithm.bits / 8) == 0));
}

static void fuzz_manifest(uint8_t choice, const uint8_t *data, size_t size)
{
    static const struct algorithm options[] = {
        {512, 512, false}, {256, 8, false}, {1024, 128, false}, {512, 256, true}};
    static struct line line;
    struct manifest manifest = {
        .read = read_source,
        .source = &(struct source){data, size},
        .algorithm = options[choice % 4],
        .allows_no_other = choice & 4,
    };

    for (enum line_kind kind; (kind = manifest_read(&manifest, &line)) != NO_MORE_LINES;) {
        if (kind != LINE_CHECKSUM)
            continue;
        expect(algorithm_exists(line.algorithm));
        expect(manifest.allows_no_other ? algorithms_are_equal(line.algorithm, manifest.algorithm)
                                        : line.algorithm.bits >= 128);
        check_round_trip(&line);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    if (data[0] == 'H')
        fuzz_header(data + 1, size - 1);
    else if (data[0] == 'X')
        fuzz_hex(data + 1, size - 1);
    else
        fuzz_manifest(data[0], data + 1, size - 1);
    return 0;
}
