# shellcheck shell=sh
# Provides CBMC, which Debian 13 has and Debian 12 lacks.
. scripts/lib/systems.sh

# unpack_cbmc FOLDER: Debian 13's package and the libraries that it needs, run by their own loader.
unpack_cbmc() (
    folder=$1
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work" || exit
    mkdir -p lists/partial "$folder/bin"
    echo 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian trixie main' \
        >sources.list
    set -- -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o "Dir::State::Lists=$work/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$work" \
        -o "APT::Sandbox::User=$(id -un)"
    apt-get -qq "$@" update && apt-get -qq "$@" download cbmc minisat libc6 libstdc++6 libgcc-s1 || exit
    for package in ./*.deb; do
        dpkg-deb -x "$package" "$folder/root" || exit
    done

    libraries=$folder/root/usr/lib/$(cc -print-multiarch)
    loader=$(echo "$libraries"/ld-linux*)
    for program in cbmc goto-cc goto-instrument; do
        printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' \
            "$loader" "$libraries:$folder/root/usr/lib" "$folder/root/usr/bin/$program" >"$folder/bin/$program"
        chmod +x "$folder/bin/$program"
    done
)

# Puts CBMC 6 or later on the PATH. Returns a failure without apt, and exits if a download fails.
use_cbmc() {
    case $(cbmc --version 2>/dev/null) in
    [6-9].*) ;;
    *)
        command -v apt-get >/dev/null || return
        unpacked=$(cached cbmc unpack_cbmc) || exit
        PATH=$unpacked/bin:$PATH
        ;;
    esac
}
