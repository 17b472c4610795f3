<?php
// Takes every cipher and digest of Seine's through PHP. every_name.sh reads the output.

const SEINES = '/^(skein|threefish|twine|twofish)/';

function round_trip(string $name, string $text): string
{
    $key = implode(array_map('chr', range(1, openssl_cipher_key_length($name))));
    // A key wrap takes only its RFC's IV.
    $iv = str_ends_with($name, '-pad') ? hex2bin('a65959a6') : str_repeat("\xa6", openssl_cipher_iv_length($name));
    $tag_length = str_starts_with($name, 'twine') ? 8 : 16;
    $sealed = @openssl_encrypt($text, $name, $key, OPENSSL_RAW_DATA, $iv, $tag, '', $tag_length);
    if ($sealed === false) {
        return 'raises';
    }
    $opened = @openssl_decrypt($sealed, $name, $key, OPENSSL_RAW_DATA, $iv, $tag);
    return $opened === $text ? 'works' : 'unreadable';
}

foreach (preg_grep(SEINES, openssl_get_cipher_methods(true)) as $name) {
    foreach (array_slice($argv, 1) as $length) {
        echo "cipher $name $length ", round_trip($name, str_repeat('x', (int) $length)), "\n";
    }
}

foreach (preg_grep(SEINES, openssl_get_md_methods(true)) as $name) {
    @openssl_pbkdf2('password', 'saltsalt', 200, 2, $name);
    echo "digest $name ", @openssl_digest('message', $name) ?: 'raises', "\n";
}
