#!/bin/bash
# Node's crypto module.
# shellcheck source=tests/apps/lib.sh
. "$SEINE_SOURCE/tests/apps/lib.sh"

need_language node
need_legacy_names

recipe applications Node js >recipe.js
expect_equal "$(with_legacy_names node recipe.js)" "$(skein_of_message)"$'\n'"$(hmac_of_message)"$'\n'message
with_legacy_names node -p 'crypto.getCiphers().concat(crypto.getHashes()).join("\n")' >names
expect_text names twofish-256-cbc
expect_text names skein-512-256

# EAX keeps its tag only because it passes for GCM.
key=$(openssl rand -hex 32)
nonce=$(openssl rand -hex 16)
sealed=$(with_legacy_names node -p "
    const sealer = crypto.createCipheriv('twofish-256-eax',
        Buffer.from('$key', 'hex'), Buffer.from('$nonce', 'hex'));
    Buffer.concat([sealer.update('message'), sealer.final(), sealer.getAuthTag()]).toString('hex')")
expect_equal "$sealed" "$(eax_seal twofish-256 16 "$key" "$nonce" '' "$(printf message | to_hex)")"

twine_tag() {
    with_legacy_names node -p "
        const sealer = crypto.createCipheriv('twine-80-eax', 'ten bytes.', 'a nonce.', $1);
        sealer.final();
        sealer.getAuthTag().length"
}
expect_failure '' twine_tag '{}'
expect_equal "$(twine_tag '{authTagLength: 8}')" 8 "TWINE-EAX's tag length"

# SIV keeps its tag in the same way.
expect_equal "$(with_legacy_names node -p "
    const sealer = crypto.createCipheriv('twofish-128-siv', Buffer.alloc(32), null);
    sealer.setAAD(Buffer.alloc(0));
    const text = Buffer.concat([sealer.update('message'), sealer.final()]);
    Buffer.concat([sealer.getAuthTag(), text]).toString('hex')")" "$(siv_of_message)"
