#!/usr/bin/env bash
# Wrong calls, --help, the manual pages, completion and the list.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

echo text >plain
wrong() {
    expect_exit 2 "$1" seine "${@:2}"
}
wrong 'name a command'
wrong 'no command enrypt' enrypt
wrong 'takes no argument' list ciphers
wrong "unrecognized option '--cost'" decrypt --cost 10
wrong "unrecognized option '--password';" encrypt --password secret
wrong "unrecognized option '--key';" encrypt --key=secret
wrong "invalid option '-x'" encrypt -x
wrong "missing value for option '-o'" encrypt -o
wrong "unexpected value for option '--force'" encrypt --force=yes
wrong 'one file too many' encrypt --key-file key plain result
wrong 'not both' encrypt --key-file key --password-file pw
wrong 'is for passwords' encrypt --key-file key --cost 12
wrong 'twofish or threefish, not aes' encrypt --cipher aes
for value in 9 21 -1 '' 1e1 ' 12' 12x 18446744073709551628; do
    wrong 'from 10 to 20' encrypt --cost "$value"
done
wrong '--threads takes a number' decrypt --threads 0
SEINE_CPU=fast wrong SEINE_CPU list
seine encrypt plain --threads=1000 --key-file=key | seine decrypt --key-file key | cmp - plain
POSIXLY_CORRECT=1 seine raw encrypt twofish-256-ecb plain --key-file key |
    seine raw decrypt twofish-256-ecb --key-file key | cmp - plain

# A name stays text, and on one line.
name=$'a b\n\e[31m\\'
shown="'a b'\$'\\n\\033''[31m\\'"
expect_exit 1 "$shown: No such file" seine decrypt --key-file key "$name"
expect_exit 1 "$shown: No such file" seine decrypt --key-file "$name"
wrong "$shown" "$name"
wrong "$shown" raw encrypt "$name"
wrong "$shown" encrypt --cipher "$name"
wrong '\033' encrypt $'--\e[31m'
wrong '\033' encrypt $'-\e'
LC_ALL=C.UTF-8 expect_exit 1 "seine: é: No such file" seine encrypt --key-file key é
LC_ALL=C.UTF-8 expect_exit 1 '\302\233' seine encrypt --key-file key $'\xc2\x9b'
cp plain ./-dash
seine encrypt --key-file key -o "$name" -- -dash
seine decrypt --key-file key "$name" | cmp - plain

version=$(seine --version)
[[ $version =~ ^seine\ [0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "the version is '$version'"
for command in encrypt decrypt rekey keygen sum raw list; do
    expect_equal "$(seine $command --version)" "$version"
    [[ $(seine $command --help) == Usage:*Example* ]] || fail "$command has no examples"
    expect_equal "$(seine help $command)" "$(seine $command --help)"
    expect_equal "$(seine $command -h)" "$(seine $command --help)"
done
expect_equal "$(seine help)$(seine -h)" "$(seine --help)$(seine --help)"
wrong 'no command enrypt' help enrypt
seine encrypt --key-file key --output=by-long-name plain
seine decrypt --key-file key by-long-name | cmp - plain

# Each spelling of a count of bytes.
ctr=(raw encrypt twofish-256-ctr --key-file key --iv "$(counting_hex 0 16)")
for pair in 010:10 0x1F:31 0XaK:10240 2k:2048 1KiB:1024 3M:3145728 1MiB:1048576 1G:1073741824 \
    1T:1099511627776 1TiB:1099511627776; do
    truncate -s $((${pair#*:} + 5)) sparse
    expect_equal "$(seine "${ctr[@]}" --skip "${pair%:*}" sparse | wc -c)" 5 "what follows $pair"
done
for value in '' K 0x 0x0x1 1KB 1Ki 1iB 1KK 1.5M '1 K' -1 +1 1P 8388608T 16777217T; do
    wrong 'powers of 1024' "${ctr[@]}" --skip "$value" plain
done

# completes WORD...: what is offered for the last word.
completes() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _seine "$1" "${!#}" "${*:$#-1:1}"
    echo "${COMPREPLY[*]}"
}
# shellcheck source=command/completion.bash
. "$SEINE_SOURCE/command/completion.bash"
expect_equal "$(completes seine de)" decrypt
expect_equal "$(completes seine raw '')" 'encrypt decrypt'
expect_equal "$(completes seine raw decrypt twofish-256-x)" twofish-256-xts
expect_equal "$(completes seine encrypt --c)" '--cipher --cost'
expect_equal "$(completes seine encrypt --cipher = th)" threefish
expect_equal "$(completes skeinsum --t)" '--tree --tag --text --threads'
expect_equal "$(completes skeinsum -a SKEIN-1024-)" 'SKEIN-1024-384 SKEIN-1024-512 SKEIN-1024-1024'
expect_equal "$(completes seine rekey --new-key-file '')" ''
expect_equal "$(completes seine help re)" rekey

# Each option in the source is in --help, and so in completion, and in the manual page.
options_in() {
    grep -ohP '\{"\K[a-z-]{2,}(?=", (no|required)_argument)' "$@" | sed 's/^/--/'
}
for triple in encrypt:sealed/encrypt:seine decrypt:sealed/decrypt:seine rekey:sealed/rekey:seine \
    raw:raw/request:seine sum:sum/request:skeinsum; do
    IFS=: read -r command file page <<<"$triple"
    offered=" $(completes seine "$command" -) "
    manual=$(sed 's/\\-/-/g' "$SEINE_SOURCE/docs/man/$page.1")
    for option in $(options_in "$SEINE_SOURCE"/command/{common/options.h,"$file".c}); do
        [[ $offered == *" $option "* ]] || fail "$command --help lacks $option"
        [[ $manual == *"$option"* ]] || fail "$page.1 lacks $option"
    done
done

seine list >listed
grep -qE '^  THREEFISH-1024-CBC +128 +16 +128$' listed
grep -qE '^  SKEIN-1024-1024 +128$' listed
SEINE_CONSTANT_TIME='' seine list | grep 'kernels: .*; constant-time$' >/dev/null
SEINE_CONSTANT_TIME=no seine list | grep 'kernels: .*; tables$' >/dev/null
SEINE_CPU=portable seine list | grep 'kernels: .*Skein portable' >/dev/null
openssl list -cipher-algorithms -digest-algorithms -mac-algorithms -kdf-algorithms -random-generators |
    grep '@ seine' | grep -E '(TWOFISH|TWINE|THREEFISH|SKEIN)-[0-9]' >offered
expect_equal "$(grep -c '^  ' listed)" "$(wc -l <offered)" "the number of algorithms"
