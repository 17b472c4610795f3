# shellcheck shell=sh
# Seine in real programs, which scripts/test skips unless they are installed.
. scripts/lib/builds.sh

programs=$PWD/build-check/programs
PATH=$programs/usr/bin:$programs/usr/sbin:$PATH
claim_folder build-test
scripts/test --timeout-multiplier 5 --suite apps
scripts/test setup-node
