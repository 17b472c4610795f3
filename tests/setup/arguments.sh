#!/bin/bash
# The command line, and its agreement with the manual page.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

expect_misuse() {
    local status=0
    setup "$@" 2>/dev/null || status=$?
    expect_equal $status 2 "exit status of: $*"
    expect_original
}

given_sample debian
expect_misuse
expect_misuse on
expect_misuse enable disable
expect_misuse enable --dryrun
expect_misuse enable --config
expect_misuse enable --config ''
expect_misuse enable --config "$config" --config "$config"
expect_misuse disable --legacy-names
expect_misuse status --dry-run
expect_misuse enable --config=
expect_misuse enable --dry-run=yes
expect_misuse enable -- --dry-run
expect_misuse can-remove --dry-run
expect_failure "invalid option '-x'" "$SEINE_SETUP" enable -xy

echo "options may stand on either side of the command"
for arguments in "--dry-run enable" "enable --dry-run" "--config $config enable --dry-run" \
    "--dry-run --config=$config -- enable" "enable --dry"; do
    # shellcheck disable=SC2086 # several words
    POSIXLY_CORRECT=1 setup $arguments
    expect_output "was not made"
    expect_original
done
setup -h
expect_output Usage

setup --version
expect_output "seine-setup $(sed -n "s/^  version: '\(.*\)',/\1/p" "$SEINE_SOURCE/meson.build")"

options_in() {
    sed 's/\\-/-/g' "$1" | grep -o -- '--[a-z][a-z-]*' | sort -u | xargs
}

setup enable --help
expect_original
expect_equal "$(options_in setup.out)" "--config --dry-run --help --legacy-names --version" help
expect_equal "$(options_in "$SEINE_SOURCE/docs/man/seine-setup.1")" "$(options_in setup.out)" manual
