#include "command/sum/manifest.h"

#include <ctype.h>
#include <string.h>

#include "command/common/hex.h"

#define BLANKS " \t"
#define TAG_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-/"

enum {
    MIN_UNASKED_BITS = 128,
};

static const char special[] = "\\\n\r", escaped[] = "\\nr";

bool name_needs_escapes(const char *name)
{
    return strpbrk(name, special) != NULL;
}

void add_escaped_name(struct text *text, const char *name)
{
    for (; *name; name++) {
        const char *found = strchr(special, *name);
        text_add(text, found ? "\\" : "");
        text_add_bytes(text, found ? &escaped[found - special] : name, 1);
    }
}

static bool unescape(char *name)
{
    char *out = name;

    for (; *name; name++) {
        if (*name != '\\') {
            *out++ = *name;
            continue;
        }
        const char *found = *++name ? strchr(escaped, *name) : NULL;
        if (!found)
            return false;
        *out++ = special[found - escaped];
    }
    *out = '\0';
    return true;
}

/* These two take what follows the line's first word, and return the name, or NULL. */
static char *parse_tagged(struct line *line, char *text)
{
    text += *text == ' ';
    char *name = text + 1, *end = strrchr(text, ')');
    if (*text != '(' || !end)
        return NULL;
    *end++ = '\0';
    end += strspn(end, BLANKS);
    if (*end++ != '=')
        return NULL;
    end += strspn(end, BLANKS);

    const size_t bytes = line->algorithm.bits / 8;
    if (!hex_decode(line->digest, end, bytes))
        return NULL;
    end += 2 * bytes;
    return end[strspn(end, BLANKS)] == '\0' ? name : NULL;
}

static char *parse_untagged(struct manifest *manifest, char *text)
{
    if (strspn(text++, BLANKS) == 0 || *text == '\0')
        return NULL;
    /* After a single space, a name may itself start with a space or a star. */
    const bool has_mode = (*text == ' ' || *text == '*') && text[1] != '\0';
    if (manifest->spacing == SPACING_UNKNOWN)
        manifest->spacing = has_mode ? SPACING_GNU : SPACING_SINGLE;
    return text + (has_mode && manifest->spacing == SPACING_GNU);
}

static void note_foreign_tag(struct manifest *manifest, const char *text, size_t word)
{
    const char *rest = text + word + (text[word] == ' ');

    if (*rest == '(' && strchr(rest, '=') && word < sizeof manifest->foreign_tag &&
        strspn(text, TAG_CHARACTERS) == word && !skip_word(&text, "SKEIN"))
        (void)snprintf(manifest->foreign_tag, sizeof manifest->foreign_tag, "%.*s", (int)word,
                       text);
}

static bool parse(struct manifest *manifest, struct line *line, char *text)
{
    const bool has_escapes = *text == '\\';
    text += has_escapes;
    const size_t word = strcspn(text, BLANKS "(");

    line->is_tagged = algorithm_parse(&line->algorithm, text, word);
    if (!line->is_tagged) {
        note_foreign_tag(manifest, text, word);
        line->algorithm = manifest->algorithm;
        line->algorithm.bits = 4 * (unsigned)word;
        if (!algorithm_exists(line->algorithm) || !hex_decode(line->digest, text, word / 2))
            return false;
    }
    /* Whoever can change the manifest must not get to choose a check that is easy to pass. */
    if (manifest->allows_no_other ? !algorithms_are_equal(line->algorithm, manifest->algorithm)
                                  : line->algorithm.bits < MIN_UNASKED_BITS) {
        manifest->has_refused_algorithm = true;
        return false;
    }

    char *name =
        line->is_tagged ? parse_tagged(line, text + word) : parse_untagged(manifest, text + word);
    line->name = name;
    return name && (!has_escapes || unescape(name));
}

/* Skein's lines start with its tag, or with a long word that is nearly all hex. */
static bool looks_like_skein(const char *text)
{
    text += *text == '\\';
    const size_t word = strcspn(text, BLANKS "(");
    const bool has_tag = text[word + (text[word] == ' ')] == '(';
    size_t digits = 0;

    for (size_t i = 0; i < word; i++)
        digits += isxdigit((unsigned char)text[i]) != 0;
    return (digits >= MIN_UNASKED_BITS / 4 - 1 && 8 * digits >= 7 * word) ||
           (has_tag && skip_word(&text, "SKEIN"));
}

/* UTF-16 shows by its byte-order mark, or else by the zero in its first character. */
static bool looks_like_utf16(const char *text, size_t length)
{
    return length >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0 ||
                           (text[0] == '\0') != (text[1] == '\0'));
}

static int next_byte(struct manifest *manifest)
{
    if (manifest->ahead_start == manifest->ahead_end) {
        manifest->ahead_start = 0;
        manifest->ahead_end =
            manifest->read(manifest->source, manifest->ahead, sizeof manifest->ahead);
    }
    return manifest->ahead_end > 0 ? manifest->ahead[manifest->ahead_start++] : EOF;
}

enum line_kind manifest_read(struct manifest *manifest, struct line *line)
{
    char *text = manifest->text;
    size_t length = 0;
    bool is_too_long = false;
    int byte;

    while ((byte = next_byte(manifest)) != EOF && byte != '\n') {
        if (length < MAX_LINE)
            text[length++] = (char)byte;
        else
            is_too_long = true;
    }
    if (byte == EOF && length == 0)
        return NO_MORE_LINES;
    if (++manifest->line_number == 1 && looks_like_utf16(text, length))
        return LINE_UTF16;
    length -= length > 0 && text[length - 1] == '\r';
    text[length] = '\0';
    const bool is_whole = !is_too_long && strlen(text) == length;

    /* The mark may start any line, since manifests get joined. */
    if (strncmp(text, UTF8_MARK, strlen(UTF8_MARK)) == 0)
        text += strlen(UTF8_MARK);
    text += strspn(text, BLANKS);
    if (*text == '#' || (*text == '\0' && is_whole))
        return LINE_IGNORED;
    const enum line_kind unusable =
        !is_whole || looks_like_skein(text) ? LINE_DAMAGED : LINE_FOREIGN;
    return is_whole && parse(manifest, line, text) ? LINE_CHECKSUM : unusable;
}
