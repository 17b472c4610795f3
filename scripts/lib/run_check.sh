# shellcheck shell=sh
# run_check.sh FOLDER NAME: runs a check, prints its output in one piece, and records its verdict.
. scripts/lib/packages.sh
. scripts/lib/skips.sh

result=$1/$2
say "checking $2, with its output in $result.log"
start=$(date +%s) status=0
sh -eu "scripts/checks/$2.sh" </dev/null >"$result.log" 2>&1 || status=$?
case $status in
0) verdict=passed ;;
77) verdict=skipped && echo "SKIP: the whole check" >>"$result.log" ;;
*) verdict=FAILED ;;
esac

unexpected_skips "$2" <"$result.log" >"$result.skips"
[ ! -s "$result.skips" ] || [ -z "${CI:-}" ] || verdict=FAILED

# The second line is the children's user and system time, as in "1m2.5s 0m3.1s".
times >"$result"
cpu=$(awk -F '[ms]' 'NR == 2 { printf "%d", 60 * ($1 + $3) + $2 + $4 }' "$result")
{
    echo "$2 $verdict in $(($(date +%s) - start)) s, with $cpu s of CPU"
    sed 's/^/    unexpected skip: /' "$result.skips"
} >"$result"
flock "$1" cat "$result.log" "$result"
