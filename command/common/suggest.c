#include "command/common/suggest.h"

#include <ctype.h>
#include <string.h>

#include "command/common/bytes.h"
#include "command/common/report.h"

enum {
    MAX_COMPARED = 64,
    MAX_SUGGESTIONS = 3,
};

/*
 * The fewest characters to add and drop to get from one to the other. There is no replacing, so a
 * name that only lacks its size is nearer than a name of another mode.
 */
static size_t distance(const char *typed, const char *name)
{
    const size_t length = smaller(strlen(typed), MAX_COMPARED);
    size_t row[MAX_COMPARED + 1];

    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t above = row[i], edited = 1 + (above < row[i - 1] ? above : row[i - 1]);
            row[i] = toupper((unsigned char)typed[i - 1]) == *name ? diagonal : edited;
            diagonal = above;
        }
    }
    return row[length];
}

void refuse_unknown_name(const char *what, const char *name, const struct names *known)
{
    char buffer[MAX_SUGGESTIONS * MAX_COMPARED];
    struct text nearest = text_in(buffer, sizeof buffer);
    size_t best = SIZE_MAX, found = 0;

    for (size_t i = 0; i < known->count; i++) {
        const size_t current = distance(name, known->names[i]);
        if (current < best) {
            best = current;
            found = 0;
            nearest = text_in(buffer, sizeof buffer);
        }
        if (current == best && found++ < MAX_SUGGESTIONS)
            text_print(&nearest, "%s%s", found > 1 ? " or " : "", known->names[i]);
    }
    refuse(NULL, "there is no %s %s; did you mean %s? 'seine list' shows them all", what,
           quoted(name), nearest.data);
}
