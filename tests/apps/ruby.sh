#!/bin/bash
# Ruby's openssl library.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need_language ruby
need_legacy_names

recipe applications Ruby ruby >recipe.rb
expected=$(skein_of_message)$'\n'$(hmac_of_message)$'\n'message
expect_equal "$(with_legacy_names ruby recipe.rb)" "$expected"

# With a second thread the names are entered later, on first use.
expect_equal "$(with_legacy_names ruby -e 'Thread.new { load "./recipe.rb" }.join')" "$expected"

with_legacy_names ruby -ropenssl -e '
    cipher = OpenSSL::Cipher.new("twofish-256-cbc").encrypt
    cipher.key = "\0" * 32
    cipher.iv = "\0" * 16
    print cipher.update("message") + cipher.final' >data
expect_equal "$(openssl enc -d -twofish-256-cbc -K "$(printf %064d 0)" -iv "$(printf %032d 0)" <data)" message

expect_failure "pass a new IV" with_legacy_names ruby -ropenssl -e '
    OpenSSL.debug = true
    cipher = OpenSSL::Cipher.new("twofish-256-ofb").encrypt
    cipher.random_key
    cipher.random_iv
    cipher.update("one")
    cipher.reset.update("two")'
