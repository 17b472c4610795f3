#!/usr/bin/env bash
# Case by case, skeinsum prints what sha512sum prints, and exits as it does. But an improperly
# formatted line always fails, as with --strict, and is named, as with --warn.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

[[ $(sha512sum --version) =~ GNU\ coreutils\)\ ([0-9]+)\.([0-9]+) ]] || skip "this needs GNU's sha512sum"
((100 * BASH_REMATCH[1] + BASH_REMATCH[2] >= 901)) || skip "this needs GNU's sha512sum 9.1 or later"
# skeinsum follows 9.1. Later releases escape or quote the names in their results, and refuse one call.
[[ ${BASH_REMATCH[1]}.${BASH_REMATCH[2]} == 9.1 ]] && later='' || later='s/^.*: (OK|FAILED)/FILE: \1/'

mkdir files && cd files
names=(a 'b c' ' lead' 'trail ' '*star' $'new\nline' $'carriage\rreturn' 'back\slash' -dash
    $'red\e[31m' '(x) = y' "it's" é '#hash')
for name in "${names[@]}"; do
    echo "$name" >"./$name"
done
: >empty
mkdir folder
mkfifo ../fifo

# same SHELL_COMMAND: runs it with $sum as each of the two, after making the manifest M.
same() {
    local sum part line named='/: improperly formatted/d'
    [[ $1 != *@( -w| --warn)?( M) ]] || named=''
    for sum in sha512sum skeinsum; do
        $sum a 'b c' >M
        [[ $sum == sha512sum ]] && line=${1//sum -c/sum -c --strict} || line=$1
        sum=$sum bash -c "$line" bash "${names[@]}" >../raw.stdout 2>../raw.stderr <a &&
            echo 0 >../raw.status || echo $? >../raw.status
        for part in stdout stderr status; do
            sed -E "s/[0-9a-f]{128}/HEX/g; s/SHA512|Skein(512)?/NAME/g; s/$sum/sum/g
                /no checksum matched/d; /add --skip-foreign/d; $named; $later" "../raw.$part"
        done >"../$sum.result"
    done
    diff -a ../sha512sum.result ../skeinsum.result || fail "$1"
}

while read -r line; do
    same "$line"
done <<'END'
$sum
$sum - - a
$sum -- "$@" empty
$sum -b -- "$@"
$sum --binary --text a
$sum --tag -- "$@"
$sum -z -- "$@"
$sum --zero --tag -- "$@"
$sum a --bin
$sum --c --q --i --w --str M
POSIXLY_CORRECT=1 $sum a --tag
$sum a missing folder 'b c'
cd folder; $sum -- "$@" '' a:b '~a' 'a=b' "a'\$b"
cd folder; LC_ALL=C.UTF-8 $sum é $'\xff'
$sum /proc/version /sys/kernel/mm/transparent_hugepage/enabled /dev/null
cat a >../fifo & $sum a ../fifo a
$sum --tag -t a
$sum -c --tag M
$sum -c -z M
$sum -c -b M
$sum -c -t M
$sum --quiet a
$sum --status a
$sum -w a
$sum --strict a
$sum --ignore-missing --strict a
$sum --bogus
$sum -x 2>/dev/null
$sum --tag=x 2>/dev/null
$sum --help >/dev/null && $sum --version >/dev/null
$sum a 2>/dev/null >/dev/full
$sum -c M
$sum -c <M
$sum --check - M missing M <M
$sum -c folder
$sum -c empty
$sum -c a
$sum -c --status a
$sum -c --status M >&-
$sum -- "$@" | $sum -c
$sum -b -- "$@" | $sum -c
$sum --tag -- "$@" | $sum -c
$sum --tag a | cat - M | $sum -c
$sum --tag a | sed 's/ (/(/; s/ = /= /' | $sum -c
$sum --tag a | sed 's/.$//' | $sum -c
$sum --tag a | sed 's/$/00/' | $sum -c
$sum --tag a | sed 's/(a)/()/' | $sum -c
$sum >M; $sum -c M <a
$sum | $sum -c
sed 's/  / /' M | $sum -c
$sum a ' lead' '*star' | sed 's/  / /' | $sum -c
sed 's/  /\t/' M | $sum -c
sed 's/^/  /' M | $sum -c
sed 's/$/\r/' M | $sum -c
sed 's/^[^ ]*/\U&/' M | $sum -c
head -c -1 M | $sum -c
sed '1i# note' M | sed G | $sum -c --strict
sed '1s/^./g/' M | $sum -c -w
sed '1s/^.//' M | $sum -c -w
sed '1s/ .*//' M | $sum -c -w
sed '1s/ .*/ /' M | $sum -c -w
sed '1s/ .*/  /' M | $sum -c -w
sed '1s/^/\\/; 1s/$/\\q/' M | $sum -c -w
sed '1s/^/\\/; 1s/$/\\/' M | $sum -c -w
sed 's/ a$/ folder/' M | $sum -c --ignore-missing
sed 's/  .*/  gone/' M | $sum -c
sed 's/  .*/  gone/' M | $sum -c --ignore-missing
sed 's/  .*/  empty/' M | $sum -c --ignore-missing
END

# shellcheck disable=SC2016 # for the inner shell
[[ $later ]] || same '$sum -t --tag a'

# shellcheck disable=SC2016
for options in '' --quiet --status --warn --strict --ignore-missing '--status -w' '-w --quiet' \
    '--quiet --status' '--status --strict'; do
    for change in '1ijunk' 's/ a$/ gone/' 's/ a$/ empty/' 's/ a$/ gone/p; s/ b c/ a/p; ijunk'; do
        same "sed -i '$change' M; \$sum -c $options M"
    done
done
