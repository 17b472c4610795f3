#!/bin/bash
# PHP's openssl extension, and the recipe for mcrypt's data.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need_language php
need_legacy_names

recipe applications PHP php >recipe.php
expect_equal "$(with_legacy_names php recipe.php)" "$(skein_of_message)"$'\n'message
with_legacy_names php -r 'echo implode("\n", openssl_get_cipher_methods());' >methods
expect_text methods twofish-256-cbc

# The example must agree with PHP on OCB, whose tag length is part of its nonce.
# shellcheck disable=SC2016 # PHP's variables
sealed=$(with_legacy_names php -r 'echo bin2hex(openssl_encrypt("message", "twofish-128-ocb",
    str_repeat("\0", 16), OPENSSL_RAW_DATA, str_repeat("\0", 12), $tag, "", 12) . $tag);')
expect_equal "$(from_hex "${sealed:0:14}" | "$EXAMPLES/decrypt" aead TWOFISH-128-OCB \
    "$(printf %032d 0)" "$(printf %024d 0)" "${sealed:14}")" message

recipe applications "Old mcrypt data" php >mcrypt.php
cat >>mcrypt.php <<'END'
echo mcrypt_twofish_decrypt($argv[1], file_get_contents('php://stdin'), $argv[2], $argv[3]);
END
# A key of 20 bytes, which mcrypt pads to 24.
key='an old mcrypt secret'
iv='sixteen byte iv.'
text='two blocks of text, to the byte.'
for modes in cbc:cbc ctr:ctr cfb:cfb8 ofb:ofb8 ncfb:cfb nofb:ofb; do
    printf %s "$text" | openssl enc "-twofish-192-${modes#*:}" -nopad -out data \
        -K "$(printf %s "$key" | to_hex)00000000" -iv "$(printf %s "$iv" | to_hex)"
    expect_equal "$(with_legacy_names php mcrypt.php "$key" "${modes%:*}" "$iv" <data)" "$text" "$modes"
done

# shellcheck disable=SC2016 # PHP's variables
twine='var_export(@openssl_encrypt("message", "twine-80-eax", "ten bytes.", 0, "a nonce.", $tag'
expect_equal "$(with_legacy_names php -r "$twine) !== false);")" false "TWINE-EAX with a tag of 16"
expect_equal "$(with_legacy_names php -r "$twine, tag_length: 8) !== false);")" true

# PHP always passes associated data, which SIV counts as a string even when it is empty.
# shellcheck disable=SC2016 # PHP's variables
expect_equal "$(with_legacy_names php -r '$text = openssl_encrypt("message", "twofish-128-siv",
    str_repeat("\0", 32), OPENSSL_RAW_DATA, "", $tag); echo bin2hex($tag . $text);')" "$(siv_of_message)"
