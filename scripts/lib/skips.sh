# shellcheck shell=sh
# The skips that CI accepts. Whatever skips prints "SKIP: ", which here becomes the check's name.
# A test's line is "CHECK: BUILD: TEST: REASON", and the reason for one cmocka case is its name.

expected_skips() {
    grep -v -e '^#' -e '^$' <<'END'
# The avx512 and other-cpus checks run these kernels in an emulator.
: this CPU cannot run every kernel of this level$

# They need what a container may forbid.
: (openvpn|setup-attributes|setup-full_disk): (cannot make a tunnel|cannot mount|this file system has no)
: (command (disks|mounts|owners)|postfix): this needs root

# They need another release of OpenSSL, and other-openssl runs them on one.
: (build-test|clang|sanitize-address|arm64|s390x|i386|Westmere|musl|windows-gcc|3\.[0-9.]+): newer_hosts:
: (so_does_aes|the_default_cmac_over_ecb_or_lrw_covers_one_block)$
: legacy-names threads (with own contexts|that start with a look up):
^other-openssl: 4\.[0-9]: own_oids: this needs

# Debian's programs suit only Debian's OpenSSL.
^(other-openssl|musl): .*: (apache2|nginx|postfix|redis-server|sqlcipher|sshd|stunnel) is not installed$
^(other-openssl|musl): .* (runs on OpenSSL [0-9.]+, and the module is for|runs on another libcrypto|has no OpenSSL|this Node cannot load)

# A slowed run leaves out long messages, and another system has no peers.
: long_ocb_messages_agree$
^other-cpus: (arm64|s390x|i386): against
^(musl|windows): [^:]*: against

# Debian's libraries are not for musl, and plain POSIX has no access lists.
^musl: .*: (reference-decrypt|botan-encrypt) is not installed$
^musl: .*: plain POSIX cannot

# A sanitizer changes the frames and the imports that these look at.
^sanitizers: [^:]*: (stack_depth [a-z0-9]+|stack_budget|wiped_stack|wiped_worker|hardening):
^sanitizers: .*: command limits: a sanitizer needs
^sanitizers: .*: this openssl cannot load the instrumented module$
END
    [ -d ../shared/vectors ] || printf '%s\n' ': published_[a-z]+:' 'vectors.* missing'
}

# unexpected_skips CHECK <LOG
unexpected_skips() {
    sed -n "s/^SKIP:/$1:/p" | sort -u | { grep -avE "$(expected_skips)" || [ $? -eq 1 ]; }
}
