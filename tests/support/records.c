#include "tests/support/records.h"

#include <stdlib.h>
#include <unistd.h>

FILE *open_under(const char *variable, const char *path)
{
    char full[4096];
    const char *folder = getenv(variable);

    (void)snprintf(full, sizeof full, "%s/%s", folder ? folder : ".", path);
    FILE *file = fopen(full, "rb");
    if (!file)
        fail_msg("cannot open %s", full);
    return file;
}

bool has_published_vectors(void)
{
    const char *folder = getenv("SEINE_VECTORS");
    return folder && access(folder, R_OK) == 0;
}

static void clear_field(struct field *field)
{
    free(field->name);
    free(field->text);
    free(field->bytes);
    *field = (struct field){0};
}

static char *trimmed(char *text)
{
    size_t length = strlen(text += strspn(text, " \t["));
    while (length > 0 && strchr(" \t\r\n]", text[length - 1]))
        text[--length] = '\0';
    return text;
}

/* MAX_FIELDS if there is none. A NULL name finds a free place. */
static size_t find(const struct records *records, const char *name)
{
    size_t i = 0;
    for (; i < MAX_FIELDS; i++) {
        const char *here = records->fields[i].name;
        if (name && here ? strcmp(here, name) == 0 : name == here)
            break;
    }
    return i;
}

static void set_field(struct records *records, const char *name, const char *text, bool is_sticky)
{
    const size_t existing = find(records, name),
                 index = existing < MAX_FIELDS ? existing : find(records, NULL);
    assert_true(index < MAX_FIELDS);
    clear_field(&records->fields[index]);
    records->fields[index] = (struct field){strdup(name), strdup(text), .is_sticky = is_sticky};
}

bool next_record(struct records *records)
{
    static char line[1 << 20];
    bool found = false;

    for (size_t i = 0; i < MAX_FIELDS; i++)
        if (!records->fields[i].is_sticky && !records->fields_carry_over)
            clear_field(&records->fields[i]);
    while (fgets(line, sizeof line, records->file)) {
        assert_true(strlen(line) + 1 < sizeof line);
        const bool bracketed = line[0] == '[';
        char *text = trimmed(line), *equals = strchr(text, '=');
        if (*text == '\0' && found)
            break;
        if (*text != '#' && equals) {
            *equals = '\0';
            set_field(records, trimmed(text), trimmed(equals + 1), bracketed);
            found |= !bracketed;
        } else if (bracketed) {
            (void)snprintf(records->section, sizeof records->section, "%s", text);
        }
    }

    records->count += found;
    for (size_t i = 0; !found && i < MAX_FIELDS; i++)
        clear_field(&records->fields[i]);
    if (!found)
        (void)fclose(records->file);
    return found;
}

const char *text_of(const struct records *records, const char *name)
{
    const size_t index = find(records, name);
    return index < MAX_FIELDS ? records->fields[index].text : NULL;
}

const struct field *bytes_of(struct records *records, const char *name)
{
    static const struct field absent;
    const size_t index = find(records, name);
    if (index == MAX_FIELDS)
        return &absent;

    struct field *field = &records->fields[index];
    if (!field->bytes) {
        const size_t room = strlen(field->text) / 2 + 1;
        field->bytes = malloc(room);
        field->length = from_hex(field->bytes, room, field->text);
    }
    return field;
}

size_t number_of(const struct records *records, const char *name)
{
    const char *text = text_of(records, name);
    return text ? strtoul(text, NULL, 10) : 0;
}

bool field_is(const struct records *records, const char *name, const char *text)
{
    const char *given = text_of(records, name);
    return given && strcmp(given, text) == 0;
}
