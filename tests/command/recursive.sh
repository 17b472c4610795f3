#!/usr/bin/env bash
# skeinsum --recursive.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

mkdir -p top/{a/deep,a.b,empty,many} outside
files=(top/- top/.hidden top/B top/a/deep/x top/a/z top/a.b/c top/many/{100..399} $'top/new\nline' top/é)
for name in "${files[@]}" outside/file; do
    echo "$name" >"$name"
done
ln -s ../outside top/folder-link && ln -s B top/file-link && ln -s nowhere top/dangling
mkfifo top/pipe
skeinsum "${files[@]}" >expected

for threads in 1 5; do
    skeinsum --recursive --threads $threads top | cmp - expected
done
skeinsum --recursive top/ | cmp - expected
skeinsum --recursive top | skeinsum -c --quiet --strict
expect_equal "$(skeinsum --recursive top/empty)" ""

# An operand is followed, and need not be a folder.
diff <(skeinsum --recursive --tag pw top/folder-link top/file-link - <key) \
    <(skeinsum --tag pw top/folder-link/file top/file-link - <key)

# The output is left out: a redirection, a draft, and the file that the draft replaces.
skeinsum --recursive top >top/a/SUMS
cmp top/a/SUMS expected
skeinsum --recursive top -o top/a/SUMS --force
cmp top/a/SUMS expected
ln top/a/SUMS top/a/last-SUMS && ln top/a/SUMS top/SUMS
skeinsum --recursive top -o top/a/SUMS --force
expect_equal "$(grep -o '[^ ]*SUMS' top/a/SUMS)" $'top/SUMS\ntop/a/last-SUMS' "manifests in the manifest"
rm top/a/SUMS top/a/last-SUMS top/SUMS
FAULT=nfs faulty-seine sum --recursive top -o top/a/SUMS
cmp top/a/SUMS expected
rm top/a/SUMS

expect_exit 1 'missing: No such file' skeinsum --recursive missing top
cmp out expected
expect_failure 'result: not written' skeinsum --recursive missing top -o result
expect_failure 'needs a folder' skeinsum --recursive
expect_exit 1 'top: Is a directory' skeinsum top
expect_failure "invalid option '-r'" skeinsum -r top
expect_failure 'meaningless when verifying' skeinsum --recursive -c expected

# A folder that cannot be read is named, and the walk goes on.
long=$(printf %0250d 0)
mkdir deep && echo z >deep/z
(cd deep && for _ in {1..17}; do mkdir "$long" && cd "$long" || exit; done)
expect_exit 1 'name too long' skeinsum --recursive deep
skeinsum deep/z | cmp - out
