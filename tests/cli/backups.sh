#!/usr/bin/env bash
# Follows docs/backups.md as it is printed, and checks what each step promises. The argument names
# the part: own_key, recipient or manifest.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"
# shellcheck source=tests/cli/pages.sh
. "$SEINE_SOURCE/tests/cli/pages.sh"
export backup name

# step HEADING [N]: runs the Nth block under it, with no options but those that the page sets.
step() {
    recipe backups "$1" bash "${2:-1}" >step.sh
    bash step.sh
}

# Runs the crontab's line as cron would, with the build in place of /usr/local/bin.
run_cron_job() {
    local path job
    {
        read -r path
        read -r _ _ _ _ _ job
    } < <(recipe backups 'Back up from cron' crontab)
    env -i "${path/\/usr\/local\/bin/$SEINE_COMMANDS}" HOME="$PWD" TAR_OPTIONS=--sort=name \
        sh -c "$job"
}

back_up_with_cron() {
    step 'Make a key'
    cp backup.key safe.key
    expect_failure backup.key step 'Make a key'
    cmp backup.key safe.key

    recipe backups 'Back up from cron' bash >backup.sh
    mv documents away
    expect_failure tar run_cron_job
    expect_equal "$(ls -A backups)" "" "what a failed tar left"
    mv away documents
    run_cron_job >mail 2>&1
    expect_equal "$(cat mail)" "" "the mail after a success"
    backup=backups/2026-12-24.seine
    mv backups/*.seine fresh.seine
    cp fresh.seine $backup
}

verify_and_restore() {
    step Verify
    step Restore
    diff -r documents restored/documents

    head -c -1 fresh.seine >short.seine
    backup=short.seine expect_failure "cut short" step Verify
    rm -r restored
    backup=short.seine expect_failure "cut short" step Restore
    rm -r restored/*
}

restore_a_part() {
    local first next
    step 'Restore a part'
    read -r first next < <(sed -n '/letter.txt/,+1s/^block \([0-9]*\):.*/\1/p' index | xargs)
    # Damage elsewhere goes unread.
    flipped fresh.seine $HEADER >elsewhere.seine
    first=$first next=$next backup=elsewhere.seine step 'Restore a part' 2
    expect_equal "$(find restored -type f)" restored/documents/letter.txt "the restored files"
    cmp {.,restored}/documents/letter.txt
}

salvage() {
    flipped fresh.seine $((HEADER + CHUNK)) >"$backup"
    expect_failure "$(recipe backups 'Salvage a damaged backup' text)" step 'Salvage a damaged backup'
    step 'Salvage a damaged backup' 2
    expect_equal "$(diff -rq documents salvaged/documents | cut -d' ' -f2)" documents/accounts.csv \
        "the files that were hurt"
    cp fresh.seine "$backup"
}

change_secrets() {
    local file
    cp "$backup" backups/another.seine
    step 'Change the key or password'
    for file in backups/*; do
        seine decrypt --key-file new.key "$file" | cmp - <(seine decrypt --key-file safe.key fresh.seine)
        backup=$file expect_failure wrong step Verify
    done

    echo before >old.txt
    echo after >new.txt
    backup=letter.seine
    seine encrypt --password-file old.txt --cost 10 -o $backup documents/letter.txt
    step 'Change the key or password' 2
    seine decrypt --password-file new.txt $backup | cmp - documents/letter.txt
}

own_key() {
    back_up_with_cron
    verify_and_restore
    restore_a_part
    salvage
    change_secrets
}

recipient() {
    local heading='Write backups that the host cannot read'
    need age
    step "$heading"
    mkdir -p host/backups restored
    cp -r documents recipient.txt host

    # With the clock stopped, the second run chooses the first one's name.
    # shellcheck disable=SC2317 # the page's script calls it
    date() { echo now; }
    export -f date
    (cd host && step "$heading" 2)
    (cd host && expect_failure now.age step "$heading" 2)
    expect_equal "$(echo host/backups/*)" "host/backups/now.age host/backups/now.seine"

    name=host/backups/now
    step "$heading" 3
    diff -r documents restored/documents
    ! grep -rqF "$(age -d -i identity.txt $name.age)" host || fail "the key is on the host's disk"
    rm identity.txt
    step "$heading"
    expect_failure "no identity matched" step "$heading" 3
}

# expect_noticed COMMANDS: they change a copy of the folder, its manifest or the keyed sum.
expect_noticed() {
    rm -rf copy
    mkdir copy
    cp -r documents SUMS SUMS.mac manifest.key copy
    (cd copy && step 'Notice changes to a folder' 2 && eval "$1") || fail "could not set up: $1"
    ! (cd copy && step 'Notice changes to a folder' 2) || fail "unnoticed: $1"
}

manifest() {
    local new_manifest='skeinsum --recursive documents >SUMS'
    step 'Notice changes to a folder'
    expect_noticed 'echo more >>documents/letter.txt'
    expect_noticed 'echo new >documents/added.txt'
    expect_noticed "rm documents/notes.txt && $new_manifest"
    expect_noticed "mv documents/{letter,renamed}.txt && $new_manifest"
    expect_noticed "mv SUMS old && sed -i 's/-\$/old/' SUMS.mac && rm documents/notes.txt && $new_manifest"
}

mkdir documents
seq 60000 >documents/accounts.csv
echo 'Dear all,' >documents/letter.txt
seq 1000 >documents/notes.txt
"$1"
