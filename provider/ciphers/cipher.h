/* OpenSSL's init, update and final calls, for every cipher. */
#pragma once

#include "provider/secret_key.h"

OSSL_FUNC_cipher_encrypt_init_fn cipher_encrypt_init, cipher_decrypt_init;
OSSL_FUNC_cipher_update_fn cipher_update, cipher_one_shot;
OSSL_FUNC_cipher_final_fn cipher_final;
OSSL_FUNC_cipher_encrypt_skey_init_fn cipher_encrypt_skey_init, cipher_decrypt_skey_init;
