# shellcheck shell=sh
# Seine in real programs: a part of the check `tests`.
sh -eu scripts/checks/tests.sh --suite apps
sh -eu scripts/checks/tests.sh setup-node
