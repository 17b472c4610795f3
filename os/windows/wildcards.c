/* Windows' own matching also tries a file's short name, so that *.sei would find a.seine. */
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "os/folder.h"
#include "os/process.h"
#include "os/windows/text.h"

struct names {
    char **names;
    size_t count;
    bool lacks_memory;
};

/* Takes over `name`. The list always has room for a NULL at its end. */
static void add(struct names *list, char *name)
{
    const bool is_full = (list->count & (list->count - 1)) == 0;
    char **names =
        is_full ? (char **)realloc((void *)list->names, (2 * list->count + 2) * sizeof *names)
                : list->names;

    if (names)
        list->names = names;
    if (names && name) {
        names[list->count++] = name;
    } else {
        list->lacks_memory = true;
        free(name);
    }
}

static const wchar_t *after_character(const wchar_t *text)
{
    return text + 1 + IS_SURROGATE_PAIR(text[0], text[1]);
}

/* To Windows, a name without a dot has an empty ending, so *.* matches every name. */
static bool matches(const wchar_t *pattern, const wchar_t *name)
{
    const wchar_t *after_star = NULL, *star_end = NULL;
    const bool has_dot = wcschr(name, L'.');

    while (*name) {
        if (*pattern == L'*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == L'?') {
            pattern++;
            name = after_character(name);
        } else if (CompareStringOrdinal(pattern, 1, name, 1, TRUE) == CSTR_EQUAL) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = star_end = after_character(star_end);
        } else {
            return false;
        }
    }
    pattern += wcsspn(pattern, L"*");
    pattern += *pattern == L'.' && !has_dot;
    return pattern[wcsspn(pattern, L"*")] == L'\0';
}

struct search {
    const char *folder, *rest; /* the path before and after the pattern */
    const wchar_t *pattern;
    struct names *found;
};

static void expand(struct names *found, const char *path);

static void consider(void *context, const char *name, enum os_kind kind)
{
    const struct search *search = context;
    wchar_t *wide = to_wide(name);

    if (wide && matches(search->pattern, wide) && (kind != OS_REGULAR || !*search->rest)) {
        char *start = joined(search->folder, strlen(search->folder), name);
        char *path = start ? joined(start, strlen(start), search->rest) : NULL;
        struct os_facts facts;
        if (path && strpbrk(search->rest, "*?"))
            expand(search->found, path);
        else if (!path || !*search->rest || os_look_at_name(path, &facts))
            add(search->found, path ? _strdup(path) : NULL);
        free(start);
        free(path);
    }
    search->found->lacks_memory |= !wide;
    free(wide);
}

/* The question mark of \\?\ is none. */
static const char *first_wildcard(const char *path)
{
    const bool is_verbatim = strspn(path, "/\\") == 2 && path[2] == '?';
    return strpbrk(is_verbatim ? path + 3 : path, "*?");
}

static void expand(struct names *found, const char *path)
{
    const char *wildcard = first_wildcard(path), *rest = wildcard + strcspn(wildcard, "/\\");
    char *folder = joined(path, rest - path, "");
    wchar_t *pattern = folder ? to_wide(os_last_name(folder)) : NULL;

    if (pattern) {
        folder[os_last_name(folder) - folder] = '\0';
        (void)os_list_folder(*folder ? folder : ".", consider,
                             &(struct search){folder, rest, pattern, found});
    }
    found->lacks_memory |= !pattern;
    free(pattern);
    free(folder);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A pattern that is left as it is names no file, so the command reports it. */
char **os_expand_wildcards(char **names)
{
    static struct names list;

    list = (struct names){0};
    for (char **name = names; *name; name++) {
        const size_t start = list.count;
        if (first_wildcard(*name))
            expand(&list, *name);
        if (list.count == start)
            add(&list, _strdup(*name));
        else
            qsort((void *)(list.names + start), list.count - start, sizeof *list.names,
                  compare_names);
    }
    if (list.lacks_memory || list.count == 0)
        return names;
    list.names[list.count] = NULL;
    return list.names;
}
