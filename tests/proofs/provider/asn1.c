/* The IV in a cipher's DER parameters, which come from a file. */
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/asn1.c"

CONTEXT_WITH(char);
ARRAYS_OF(context, ARRAY(context.cipher.iv));
FAULT("read_der_iv", "der.length - DER_HEADER", "der.length");

bool instead_of_would_go_unnamed(const struct provider *provider,
                                 const struct cipher_algorithm *algorithm)
{
    return nondet_bool();
}

int instead_of_bytes_set(const struct provider *provider, struct owned_bytes *bytes,
                         const uint8_t *data, size_t length)
{
    touches(data, length);
    return nondet_bool();
}

int main(void)
{
    const struct mode mode = {
        .evp_mode = nondet_size(), .traits = nondet_size(), .is_aead = nondet_bool()};

    use_any_block_size();
    use_mode(&context.cipher, &context.state, &mode, nondet_size());
    if (nondet_bool())
        POSSIBLE(get_der(&context.cipher, any_param()));
    else
        POSSIBLE(set_der(&context.cipher, any_param()) && algorithm.iv_length == LONGEST_DER_IV);
}
