#!/bin/bash
# The recipe for mcrypt's data, on what libmcrypt itself wrote.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

vectors=$SEINE_VECTORS/mcrypt/twofish_generated.txt
[[ -f $vectors ]] || skip "$vectors is missing"
need_language php
need_legacy_names

recipe applications "Old mcrypt data" php >mcrypt.php
cat >>mcrypt.php <<'END'
$right = 0;
foreach (explode("\n\n", file_get_contents($argv[1])) as $record) {
    preg_match_all('/^(\w+) = (\w+)$/m', $record, $fields);
    $case = array_combine($fields[1], $fields[2]);
    if (isset($case['McryptMode'])) {
        $text = mcrypt_twofish_decrypt(hex2bin($case['Key']), hex2bin($case['Ciphertext']),
            $case['McryptMode'], hex2bin($case['IV'] ?? ''));
        $right += $text === hex2bin($case['Plaintext']);
    }
}
echo $right;
END
cases=$(grep -c ^McryptMode "$vectors")
expect_equal "$(with_legacy_names php mcrypt.php "$vectors")" "$cases" "cases decrypted"
