# shellcheck shell=sh
# CBMC proves that the code which buffers a caller's bytes stays within them. See tests/proofs/.
. scripts/lib/cbmc.sh

use_cbmc || skip "this needs CBMC 6, or apt to fetch it"
printf '%s\n' tests/proofs/*/*.c | xargs -P "$(nproc)" -n 1 python3 tests/proofs/prove.py build-check/proofs
