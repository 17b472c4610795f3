#!/usr/bin/env bash
# Follows docs/backups.md as it is printed, and checks what each step promises. The argument names
# the part: life, tidying or manifest.
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"
# shellcheck source=tests/cli/pages.sh
. "$SEINE_SOURCE/tests/cli/pages.sh"
export backup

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
    env -i "${path/\/usr\/local\/bin/$SEINE_COMMANDS}" HOME="$PWD" TAR_OPTIONS="--sort=name ${tar_options:-}" \
        sh -c "$job"
}

# Gives tonight's files the date that the page shows, and keeps a sound copy of the archive.
name_the_backup() {
    local file
    for file in backups/*; do
        mv "$file" "backups/2026-12-24.${file#*.}"
    done
    backup=backups/2026-12-24.seine
    cp $backup fresh.seine
}

make_a_key() {
    step 'Make a key'
    cp backup.key safe.key
    expect_failure backup.key step 'Make a key'
    cmp backup.key safe.key

    step 'Keep it on paper' | sed 's/^ //; s/$/\r/' >typed.txt
    step 'Keep it on paper' 2
    expect_equal "$(stat -c %a restored.key)" 600 "the restored key's mode"
    echo 'no hex' >typed.txt
    expect_failure restored.key step 'Keep it on paper' 2
    cmp backup.key restored.key
}

back_up_with_cron() {
    recipe backups 'Back up from cron' bash >backup.sh
    mv documents away
    expect_failure tar run_cron_job
    expect_equal "$(ls -A backups)" "" "what a failed tar left"
    mv away documents

    # tar itself adds to the first file, when it is in the middle of reading it.
    cp documents/accounts.csv accounts.csv
    echo 'echo more >>documents/accounts.csv' >meddle.sh
    tar_options='--checkpoint=20 --checkpoint-action=exec=.\ ./meddle.sh' run_cron_job 2>mail
    grep -q 'accounts.csv: file changed' mail || fail "the mail is: $(cat mail)"
    seine decrypt --key-file backup.key backups/*.seine | tar xOf - documents/notes.txt | cmp - documents/notes.txt
    mv accounts.csv documents
    rm backups/*

    run_cron_job >mail 2>&1
    expect_equal "$(cat mail)" "" "the mail after a success"
    ! grep -rq letter.txt backups || fail "a backup shows the files' names"
    name_the_backup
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
    step 'Restore a part' >index
    expect_equal "$(<index)" "$(recipe backups 'Restore a part' text)" "the index"
    read -r first next < <(sed -n '/letter.txt/,+1s/^block \([0-9]*\):.*/\1/p' index | xargs)
    # Damage elsewhere goes unread.
    flipped fresh.seine $HEADER >elsewhere.seine
    first=$first next=$next backup=elsewhere.seine step 'Restore a part' 2
    expect_equal "$(find restored -type f)" restored/documents/letter.txt "the restored files"
    cmp {.,restored}/documents/letter.txt
}

# salvage_from CHUNK MESSAGE: damages that chunk, follows the page, and leaves the manifest's verdict.
salvage_from() {
    local heading='Salvage a damaged backup'
    rm -rf salvaged salvaged.tar
    flipped fresh.seine $((HEADER + $1 * CHUNK)) >"$backup"
    expect_failure "$2" step "$heading"
    step "$heading" 2 || [[ $? == 2 ]] # tar's status when it passes over what is no header
    expect_failure 'did NOT match' step "$heading" 3
    cp fresh.seine "$backup"
}

salvage() {
    salvage_from 1 "$(recipe backups 'Salvage a damaged backup' text)"
    expect_equal "$(cat failure.out)" 'documents/accounts.csv: FAILED' "the files that were hurt"
    expect_equal "$(diff -rq documents salvaged/documents | cut -d' ' -f2)" documents/accounts.csv
}

# The lost chunk has the header of an archive in the backup, which holds an older letter.
salvage_with_inner_archive() {
    head -c $TEXT /dev/zero | tr '\0' x >documents/padding
    tar cf old.tar documents/{padding,letter.txt}
    mv old.tar documents/padding.tar
    echo 'Dear all, again,' >documents/letter.txt
    rm backups/*
    run_cron_job
    name_the_backup

    local block
    block=$(step 'Restore a part' | sed -n 's|^block \([0-9]*\): documents/padding.tar|\1|p')
    salvage_from $((block * 512 / TEXT)) 'lost bytes'
    grep -qx 'documents/letter.txt: FAILED' failure.out || fail "the older letter was not noticed"
    cmp documents/letter.txt 'salvaged/documents/letter.txt.~1~'
}

change_the_key() {
    local file
    step 'Change the key'
    cp new.key safe-new.key
    # The first file fails, and the later ones are done.
    flipped fresh.seine $HEADER >backups/2026-12-23.seine
    expect_failure damaged step 'Change the key' 2
    cmp backup.key safe.key
    cp fresh.seine backups/2026-12-23.seine
    step 'Change the key' 2
    cmp backup.key safe-new.key
    cmp 'backup.key.~1~' safe.key
    for file in backups/*; do
        backup=$file step Verify
    done
    seine decrypt --key-file backup.key "$backup" | cmp - <(seine decrypt --key-file safe.key fresh.seine)
}

life() {
    make_a_key
    back_up_with_cron
    verify_and_restore
    restore_a_part
    salvage
    salvage_with_inner_archive
    change_the_key
}

tidying() {
    local days file
    # The clock stands still, so that midnight cannot pass during the test.
    # shellcheck disable=SC2317 # the page's script calls it
    date() { command date -d "2026-12-24 12:00 $2" "$3"; }
    export -f date
    step 'Make a key'
    recipe backups Verify bash 2 >verify.sh
    for days in 0 1 2 3 4 5 6 29 32; do
        file=backups/$(date -d "$days days ago" +%F).seine
        seine encrypt --key-file backup.key documents/letter.txt -o "$file"
        touch -d "$days days ago" "$file"
    done

    mv backups/2026-12-18.seine aside
    expect_failure 2026-12-18 step Prune
    mv aside backups/2026-12-18.seine
    mv backups/2026-12-22.seine aside
    flipped aside $HEADER >backups/2026-12-22.seine
    expect_failure 2026-12-22 step Prune
    mv aside backups/2026-12-22.seine
    [[ -e backups/2026-11-22.seine ]] || fail "a backup was pruned in a bad week"

    # A new key does not make a backup young.
    step 'Change the key'
    step 'Change the key' 2
    step Prune
    expect_equal "$(cd backups && echo *)" "$(echo 2026-11-25.seine 2026-12-{18..24}.seine)" "what is kept"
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
