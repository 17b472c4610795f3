/* GCM's gathering of short pieces for GHASH. */
#include "tests/proofs/model/ghash.h"

#include "impl/modes/gcm.c"

static struct gcm gcm;
ARRAYS_OF(gcm, ARRAY(gcm.hash) | ARRAY(gcm.buffer));
FAULT("hash_bytes", "GCM_GATHERED - gcm->buffered", "GCM_GATHERED");

int main(void)
{
    const size_t length = any_length();

    use_16_byte_blocks();
    gcm.buffered = any_up_to(GCM_GATHERED);
    hash_bytes(&gcm, any_bytes(length), length);
    REQUIRE(gcm.buffered <= GCM_GATHERED);
    POSSIBLE(length > UINT32_MAX);
}
