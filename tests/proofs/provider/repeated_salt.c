/* The copies of a salt that Skein's password KDF hashes, for up to four iterations. */
#include "tests/proofs/model/memory.h"

#include "provider/kdfs/skein_kdf.c"

NO_STATE;
UNROLL(4);
FAULT("absorb_repeated_salt", "left < copies ? (size_t)left : copies", "(size_t)left");

void *context_new(const struct provider *provider, size_t size)
{
    return nondet_bool() ? any_bytes(size) : NULL;
}

void context_free(const struct provider *provider, void *context, size_t size)
{
    touches(context, size);
}

int skein_job_update(struct skein_job *job, const uint8_t *data, size_t length)
{
    touches(data, length);
    return nondet_bool();
}

int main(void)
{
    static struct kdf kdf;
    const size_t length = nondet_size() & UINT16_MAX;

    ASSUME(length > 0);
    kdf.iterations = any_up_to(4);
    kdf.salt = (struct owned_bytes){any_bytes(length), length};
    POSSIBLE(absorb_repeated_salt(&kdf) && kdf.iterations * length > REPEATED_SALT_BYTES);
}
