# shellcheck shell=sh
# run_check.sh FOLDER NAME: runs a check, prints its output in one piece, and records its verdict.
. scripts/lib/packages.sh

result=$1/$2
say "checking $2, with its output in $result.log"
start=$(date +%s) status=0
sh -eu "scripts/checks/$2.sh" </dev/null >"$result.log" 2>&1 || status=$?
case $status in
0) verdict=passed ;;
77) verdict=skipped ;;
*) verdict=FAILED ;;
esac
echo "$2 $verdict in $(($(date +%s) - start)) s" >"$result"
flock "$1" cat "$result.log" "$result"
