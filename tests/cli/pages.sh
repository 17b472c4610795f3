# shellcheck shell=bash
# For tests that read the manual, so that what is tested is what is printed.

# The manual asks its reader to set this.
export conf=$SEINE_SOURCE/conf

# code_blocks LANGUAGE <PAGE
code_blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}"
}

# recipe PAGE HEADING LANGUAGE [N]: prints the Nth such fenced block under that heading.
recipe() {
    awk -v heading="$2" -v fence="\`\`\`$3" -v wanted="${4:-1}" '
        /^```/ { fenced = !fenced; printing = fenced && here && $0 == fence && ++seen == wanted; next }
        !fenced && sub(/^#+ /, "") { here = $0 == heading }
        printing { print; found = 1 }
        END { exit !found }
    ' "$SEINE_SOURCE/docs/$1.md" || fail "docs/$1.md has no $3 block under '$2'"
}

library_example() {
    recipe library 'Build it in' c
}

# The digest is Botan's Skein-512(256) of "abc".
expect_library_example() {
    local output
    output=$("$1")
    expect_equal "${output%% *}" 0977b339c3c85927071805584d5460d8f20da8389bbe97c59b1cfac291fe9527 "$1"
}

anchors_in() {
    sed -n 's/^##* //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

# expect_no_dead_links FOLDER: the one with the README and docs/.
expect_no_dead_links() {
    local page link file links=0
    for page in "$1"/*.md "$1"/docs/*.md; do
        while read -r link; do
            file=${link%%#*}
            file=${page%/*}/${file:-${page##*/}}
            [[ -e $file || -L $file ]] || fail "$page links to $link, which is missing"
            [[ $link != *#* ]] || anchors_in "$file" | grep -xF -- "${link#*#}" >/dev/null ||
                fail "$page links to $link, which is no heading"
            links=$((links + 1))
        done < <(grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page")
    done
    ((links > 30)) || fail "only $links links were found in $1"
}
