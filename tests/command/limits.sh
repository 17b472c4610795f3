#!/usr/bin/env bash
# Under a low limit, what works on one thread works on 64. And no core file is written.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

[[ ! $runtime ]] || skip "a sanitizer needs more than these limits"

truncate -s 20M large
truncate -s 512K small.{1..70}
seine encrypt --key-file key large >sealed
skeinsum small.* >SUMS
jobs=('decrypt --key-file key sealed' 'decrypt --key-file key --salvage --skip 1K sealed'
    'raw encrypt twofish-128-xts --key-file key --sector-size 512 --skip 512 large'
    'sum --tree large' 'sum small.*' 'sum -c SUMS')

under() {
    # shellcheck disable=SC2086 # lists of words
    (ulimit $1 && exec seine $2 --threads "$3") | cksum
}

for job in "${jobs[@]}"; do
    expected=$(under '-c 0' "$job" 1)
    for limit in '-v 32768' '-v 200000' '-d 8192' '-n 8' '-n 20' '-s 64'; do
        actual=$(under "$limit" "$job" 64 3<&- 4<&-) || fail "$job failed under ulimit $limit"
        expect_equal "$actual" "$expected" "$job under ulimit $limit"
    done
done

# The command has no use for the limit, but its child does.
ulimit -S -c "$(ulimit -H -c)"
# shellcheck disable=SC2016 # for the inner shell
seine encrypt --key-file key --from-command -- sh -c 'ulimit -c; cat /proc/$PPID/limits' |
    seine decrypt --key-file key >limits
expect_equal "$(head -n 1 limits)" "$(sh -c 'ulimit -c')" "the child's limit on core files"
grep -qE '^Max core file size +0 ' limits || fail "the command may write a core file"
for signal in QUIT ABRT; do
    bash -c "env --default-signal seine encrypt --key-file key --from-command -- \
        sh -c 'kill -$signal \$PPID; exec sleep 100'; echo \$?" >said 2>&1 || true
    expect_equal "$(tail -c 4 said)" $((128 + $(kill -l $signal))) "the status after $signal"
    ! grep -qa 'core dumped' said || fail "$signal dumped core"
done

# A salvage tries a wrong password at every cost that memory allows, and says that it left some out.
seine encrypt --password-file pw --cost 10 key >small
(ulimit -v 100000 && expect_exit 1 'wrong password, or a damaged header; scrypt lacked the memory' \
    seine decrypt --salvage --password-file <(echo wrong) small)
