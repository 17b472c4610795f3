/* The copies that a context keeps of strings, which a KDF's `info` appends to. */
#include "tests/proofs/model/errors.h"
#include "tests/proofs/model/memory.h"

#include <stdlib.h>

#include "provider/memory.c"

NO_STATE;
FAULT("keep_and_append", "{NULL, kept + length}", "{NULL, length}");

void *instead_of_memory_new(const struct provider *provider, size_t size, const char *purpose)
{
    return size < TOO_LONG && nondet_bool() ? any_bytes(size) : NULL;
}

void instead_of_memory_free(const struct provider *provider, void *memory)
{
    free(memory);
}

int main(void)
{
    const size_t before = any_length(), length = any_length();
    struct owned_bytes bytes = {before > 0 ? any_bytes(before) : NULL, before};
    const uint8_t *data = length > 0 ? any_bytes(length) : NULL;

    if (nondet_bool())
        bytes_set(NULL, &bytes, data, length);
    else if (nondet_bool())
        bytes_append(NULL, &bytes, data, length);
    else
        bytes_unshare(NULL, &bytes);
    REQUIRE(bytes.length == 0 ? !bytes.data : FITS(bytes.data, bytes.length));
    POSSIBLE(bytes.length > before && bytes.length > length);
}
