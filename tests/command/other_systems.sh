#!/usr/bin/env bash
# The commands where macOS and FreeBSD differ from Linux, as foreign.c imitates them.
# shellcheck disable=SC2094 # mistakes made on purpose
# shellcheck source=tests/command/lib.sh
. "$SEINE_SOURCE/tests/command/lib.sh"

encrypt=(foreign-seine encrypt --key-file key)
sample 5000 >plain
cp key original.key

expect_text() {
    seine decrypt --key-file key "$1" | cmp - "$2"
}

# A descriptor's name does not get past the guards, however it is spelled.
expect_exit 2 'also the input' foreign-seine encrypt --key-file /dev/stdin -o result < <(cat plain)
ln -s /dev/fd/3 link
for name in /dev/fd/3 link //dev/fd/3 "$(realpath --relative-to=. /dev)/fd/3"; do
    expect_exit 2 'file with the secret' foreign-seine encrypt --key-file "$name" plain -o key --force 3<key
    expect_exit 2 'also the input' "${encrypt[@]}" "$name" -o plain --force 3<plain
    expect_exit 2 'also the input' "${encrypt[@]}" plain -o "$name" 3>>plain
done
cmp key original.key

# A password file's descriptor gives the same line each time, and stays where it was.
printf 'heading\nexample\nlogin: bob\n' >entry
{
    read -r _ <&3
    for name in /dev/fd/3 /dev/fd/3 //dev/fd/3; do
        foreign-seine encrypt --cost 10 --password-file $name plain | seine decrypt --password-file pw | cmp - plain
    done
    expect_equal "$(head -n 1 <&3)" example "the descriptor's next line"
} 3<entry

expect_exit 1 'Bad file descriptor' "${encrypt[@]}" -o result <&-
expect_exit 1 'Bad file descriptor' sh -c "${encrypt[*]} plain >&-"

# The size is no multiple of 4 KiB, as may happen with sectors of 512 bytes.
size=$((3 * 1024 * 1024 + 3 * 512))
sample $size >image
raw=(raw encrypt twofish-256-ctr --key-file key --iv "$(counting_hex 0 16)")
for disk in raw-disk block-disk; do
    cp image $disk
    "${encrypt[@]}" $disk >sealed
    expect_text sealed image
    foreign-seine sum --threads 2 <$disk | cmp - <(skeinsum <image)
    {
        dd bs=4096 count=1 of=/dev/null status=none
        foreign-seine "${raw[@]}" --skip 1001 --length 2071 | cmp - <(seine "${raw[@]}" --skip 5097 --length 2071 image)
        head -c 512 | cmp - <(part image 7168 512) || fail "the next program on $disk starts elsewhere"
    } <$disk

    expect_exit 2 'also the input' "${encrypt[@]}" $disk -o ./$disk
    expect_exit 2 'also the input' "${encrypt[@]}" -o $disk <$disk
    expect_exit 2 'also the input' sh -c "${encrypt[*]} $disk >>$disk"
    expect_exit 1 'also the input' foreign-seine sum $disk -o $disk
    expect_exit 2 'not written over a disk' foreign-seine keygen -o $disk
    cmp $disk image
done

# What follows the output in its last sector stays.
for length in 0 4016 1500001; do
    cp image raw-disk && sample $length | tr '\0-\377' '\1-\377\0' >plain
    "${encrypt[@]}" plain -o raw-disk
    end=$("${encrypt[@]}" plain | wc -c)
    expect_text <(head -c "$end" raw-disk) plain
    cmp -i "$end" raw-disk image
done
expect_exit 1 'No space left' "${encrypt[@]}" image -o raw-disk
expect_equal "$(size_of raw-disk)" $size "the disk's size"

# No text is left in memory that is freed, be it a disk's sectors or a piece.
yes 'a line of private text' | head -c 1M >raw-disk || true
SECRET='private text' "${encrypt[@]}" raw-disk >sealed
SECRET='private text' foreign-seine decrypt --key-file key sealed -o raw-disk
