/* What the proofs of GCM and EAX share. */
#pragma once

#include "tests/proofs/model/aead.h"

#include "provider/ciphers/streaming_aead.c"

int cipher_get_iv(struct cipher *cipher, OSSL_PARAM *param)
{
    return answer_octets(NULL, param, cipher_iv(cipher), cipher->iv_length);
}
