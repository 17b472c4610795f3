/*
 * A cipher's parameters in CMS, PKCS#8 and PKCS#12. OpenSSL stores the IV by itself, unless the
 * cipher lists them as gettable. Seine lists them only where it has to stop a write that would
 * succeed and lose the data, and then has to read what OpenSSL used to store.
 */
#pragma once

#include "provider/ciphers/context.h"

/* OpenSSL's older and newer names for them. Its macro means one or the other, by version. */
#define ASN1_OLDER_PARAM OSSL_PARAM_octet_string("alg_id_param", NULL, 0)
#define ASN1_NEWER_PARAM OSSL_PARAM_octet_string("algorithm-id-params", NULL, 0)

extern const struct cipher_param asn1_params[];

bool takes_over_asn1(const struct provider *provider, const struct cipher_algorithm *algorithm);

/* Finds the IV in a DER OCTET STRING, which starts the parameters and may be all of them. */
int read_der_iv(const struct cipher *cipher, struct octets der, struct octets *iv);

enum {
    LONGEST_DER_IV = 127 /* what one byte of DER can count */
};
