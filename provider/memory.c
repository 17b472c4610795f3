#include "provider/memory.h"

enum {
    ALIGNMENT = 64
};

void *memory_new(const struct provider *provider, size_t size, const char *purpose)
{
    void *memory = provider->malloc(size, __FILE__, __LINE__);
    if (!memory)
        FAIL(provider, OUT_OF_MEMORY, "could not allocate %zu bytes for %s", size, purpose);
    return memory;
}

void memory_free(const struct provider *provider, void *memory)
{
    provider->free(memory, __FILE__, __LINE__);
}

/* The byte before a context says how far into its allocation it starts. */
static void *allocate_aligned(const struct provider *provider, size_t size)
{
    uint8_t *memory = memory_new(provider, size + ALIGNMENT, "a context");
    if (!memory)
        return NULL;
    const size_t skipped = ALIGNMENT - (uintptr_t)memory % ALIGNMENT;
    memory[skipped - 1] = (uint8_t)skipped;
    return memory + skipped;
}

void *context_new(const struct provider *provider, size_t size)
{
    if (!settings_are_valid(&provider->settings)) {
        FAIL(provider, BAD_SETTING, "%s", provider->settings.problem);
        return NULL;
    }
    void *context = allocate_aligned(provider, size);
    return context ? memset(context, 0, size) : NULL;
}

void *context_copy(const struct provider *provider, const void *context, size_t size)
{
    void *copy = allocate_aligned(provider, size);
    return copy ? memcpy(copy, context, size) : NULL;
}

void context_free(const struct provider *provider, void *context, size_t size)
{
    uint8_t *bytes = context;
    wipe(bytes, size);
    memory_free(provider, bytes - bytes[-1]);
}

static int keep_and_append(const struct provider *provider, struct owned_bytes *bytes, size_t kept,
                           const uint8_t *data, size_t length)
{
    struct owned_bytes joined = {NULL, kept + length};
    if (length > SIZE_MAX / 2 - kept)
        return FAIL(provider, TOO_MUCH_DATA, "a value of %zu bytes is too long", length);
    if (joined.length > 0) {
        joined.data = memory_new(provider, joined.length, "a value");
        if (!joined.data)
            return 0;
        if (kept > 0)
            memcpy(joined.data, bytes->data, kept);
        if (length > 0)
            memcpy(joined.data + kept, data, length);
    }
    bytes_clear(provider, bytes);
    *bytes = joined;
    return 1;
}

int bytes_set(const struct provider *provider, struct owned_bytes *bytes, const uint8_t *data,
              size_t length)
{
    if (length == 0 || length != bytes->length)
        return keep_and_append(provider, bytes, 0, data, length);
    memmove(bytes->data, data, length);
    return 1;
}

int bytes_append(const struct provider *provider, struct owned_bytes *bytes, const uint8_t *data,
                 size_t length)
{
    return keep_and_append(provider, bytes, bytes->length, data, length);
}

int bytes_unshare(const struct provider *provider, struct owned_bytes *bytes)
{
    const struct owned_bytes shared = *bytes;
    *bytes = (struct owned_bytes){0};
    return shared.length == 0 || bytes_set(provider, bytes, shared.data, shared.length);
}

void bytes_clear(const struct provider *provider, struct owned_bytes *bytes)
{
    if (bytes->data) {
        wipe(bytes->data, bytes->length);
        memory_free(provider, bytes->data);
    }
    *bytes = (struct owned_bytes){0};
}
