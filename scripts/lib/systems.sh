# shellcheck shell=sh
# Builds for other systems on Debian. Downloads and other projects' builds are kept in $cache.
#
# SYSTEM is windows-gcc, windows-clang, musl, macos-x86_64, macos-aarch64 or freebsd.
. scripts/lib/builds.sh
. scripts/lib/openssl.sh

require_packages_for() {
    require_packages xz-utils
    case $1 in
    windows-gcc) require_packages gcc-mingw-w64-x86-64-posix wine wine64 ;;
    windows-clang) require_packages gcc-mingw-w64-x86-64-posix wine wine64 clang ;;
    musl) require_packages musl-tools make perl ;;
    *) require_packages python3-venv llvm ;;
    esac
}

# cached NAME COMMAND...: prints the folder $cache/NAME. The first time, `COMMAND... FOLDER` fills it.
cached() (
    folder=$cache/$1
    shift
    mkdir -p "$cache"
    exec 7>"$folder.lock"
    flock 7
    if [ ! -e "$folder/.complete" ]; then
        rm -rf "$folder"
        "$@" "$folder" >&2 7>&- || exit
        : >"$folder/.complete"
    fi
    echo "$folder"
)

# install_from_conda PLATFORM 'PACKAGE...' FOLDER
install_from_conda() {
    # shellcheck disable=SC2086 # a list of names
    CONDA_OVERRIDE_OSX=13 micromamba create --quiet --yes --prefix "$3" --platform "$1" \
        --override-channels -c conda-forge $2
}

# windows_programs openssl-3.5 | openssl-4.0 | python: prints the folder of that MSVC build.
windows_programs() {
    case $1 in
    python) cached windows-python install_from_conda win-64 'python=3.12 openssl=3.5' ;;
    *) cached "windows-$1" install_from_conda win-64 "openssl=${1#openssl-}" ;;
    esac
}

# on_windows PROGRAMS COMMAND...: under Wine, as in `on_windows openssl-4.0 openssl.exe version`.
on_windows() (
    programs=$(windows_programs "$1") || exit
    shift
    exec "$under_wine" "$programs" "$@"
)
under_wine=$PWD/scripts/lib/under-wine

# describe_library FOLDER NAME VERSION LINK_ARGUMENTS: for pkg-config.
describe_library() {
    mkdir -p "$1/lib/pkgconfig"
    printf '%s\n' "libdir=$1/lib" "Name: $2" "Description: $2" "Version: $3" "Cflags: -I$1/include" \
        "Libs: -L$1/lib $4" >"$1/lib/pkgconfig/$2.pc"
}

# build_cmocka COMPILER ARCHIVER FOLDER: it is one C file.
build_cmocka() (
    compiler=$1 archiver=$2 folder=$3
    [ -f "$cache/cmocka-1.1.7.tar.xz" ] || download_source cmocka 1.1.7 || exit
    mkdir -p "$folder/lib" && cd "$folder" || exit
    tar -xf "$cache/cmocka-1.1.7.tar.xz" --strip-components=1 --wildcards '*/include' '*/src' &&
        $compiler -c -O1 -w -Iinclude -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H -DHAVE_STRINGS_H src/cmocka.c &&
        $archiver rcs lib/libcmocka.a cmocka.o && describe_library "$folder" cmocka 1.1.7 -lcmocka
)

# zig brings the headers and the lists of symbols of macOS and FreeBSD. Debian 12's meson predates it.
install_zig() {
    python3 -m venv "$1" && "$1/bin/pip" install --quiet --no-compile ziglang==0.15.2 meson==1.9.1 &&
        ln -s "$1"/lib/python*/site-packages/ziglang/zig "$1/bin/zig" || return
    # meson asks for thin archives with a final T, and zig cannot link those for FreeBSD.
    cat >"$1/bin/zig-ar" <<'END'
#!/bin/sh
operation=${1%T}
shift
exec "${0%-ar}" ar "$operation" "$@"
END
    chmod +x "$1/bin/zig-ar"
}

# conda-forge has no OpenSSL for FreeBSD. This system's has the same headers, format and symbols.
borrow_openssl() {
    mkdir -p "$1/include/openssl" "$1/lib"
    triplet=$(cc -print-multiarch)
    cp /usr/include/openssl/* "/usr/include/$triplet"/openssl/* "$1/include/openssl" || return
    for name in crypto ssl; do
        ln -s "/usr/lib/$triplet/lib$name.so" "$1/lib"
        describe_library "$1" "lib$name" "$(pkg-config --modversion libcrypto)" "-l$name"
    done
}

# Prints its arguments as a meson list.
meson_list() {
    printf '['
    printf "'%s', " "$@" | sed 's/, $/]/'
}

# cross_file SYSTEM: installs what a build for it needs, but Debian's packages, and prints the
# path of its description for meson. A later --cross-file can replace pkg_config_libdir.
cross_file() (
    set -e
    cpu=x86_64 archiver=ar wrapper='' cmocka='' link_arguments=''
    case $1 in
    windows-*)
        system=windows compiler=x86_64-w64-mingw32-gcc-posix archiver=x86_64-w64-mingw32-ar
        programs=$(windows_programs openssl-3.5)
        openssl=$programs/Library wrapper=$(meson_list "$under_wine" "$programs")
        cmocka=$(cached windows-cmocka build_cmocka $compiler $archiver)
        if [ "$1" = windows-clang ]; then
            # clang does not find Debian's folder for libgcc and libssp.
            link_arguments=-L$(dirname "$($compiler -print-libgcc-file-name)")
            compiler='clang --target=x86_64-w64-mingw32'
        fi
        ;;
    musl)
        system=linux compiler=musl-gcc
        openssl=$(cached musl-openssl build_musl_openssl)
        cmocka=$(cached musl-cmocka build_cmocka $compiler $archiver)
        ;;
    macos-*)
        system=darwin cpu=${1#macos-}
        platform=osx-$([ "$cpu" = x86_64 ] && echo 64 || echo arm64)
        openssl=$(cached "$1-openssl" install_from_conda "$platform" 'openssl>=3')
        ;;
    freebsd) system=freebsd openssl=$(cached freebsd-openssl borrow_openssl) ;;
    esac
    if [ -z "$cmocka" ]; then
        zig=$(cached zig install_zig)/bin/zig
        # zig would spend longer on its own runtimes, which nothing here calls, than on Seine.
        compiler="$zig cc -g0 -rtlib=none -fno-sanitize=undefined -target $cpu-${1%-*}" archiver=$zig-ar
        # Unlike clang, zig does not take -mavx512f to allow the 64-byte registers.
        [ "$cpu" != x86_64 ] || compiler="$compiler -mevex512"
    elif command -v ccache >/dev/null; then
        compiler="ccache $compiler"
    fi

    file=$PWD/build-check/$1.ini
    mkdir -p "${file%/*}"
    # shellcheck disable=SC2086 # commands with arguments
    cat >"$file.new" <<END
[binaries]
c = $(meson_list $compiler)
ar = $(meson_list $archiver)
pkgconfig = 'pkg-config'
${wrapper:+exe_wrapper = $wrapper}

[built-in options]
${link_arguments:+c_link_args = $(meson_list $link_arguments)}

[properties]
needs_exe_wrapper = $([ "$1" = musl ] && echo false || echo true)
pkg_config_libdir = $(meson_list "$openssl/lib/pkgconfig" ${cmocka:+"$cmocka/lib/pkgconfig"})

[host_machine]
system = '$system'
cpu_family = '$cpu'
cpu = '$cpu'
endian = 'little'
END
    # A newer file would make meson configure every such build again.
    cmp -s "$file.new" "$file" || cp "$file.new" "$file"
    rm "$file.new"
    echo "$file"
)

# configure_for SYSTEM [OPTION...]: like configure, in build-check/SYSTEM.
configure_for() {
    description=$(cross_file "$1")
    case $1 in
    macos-* | freebsd)
        export PATH="$cache/zig/bin:$PATH" ZIG_GLOBAL_CACHE_DIR="$cache/zig/cache"
        set -- "$@" -Dtests=disabled
        ;;
    esac
    # musl's programs run here, and only a native build has the tests of the commands.
    configure "$@" "--$([ "$1" = musl ] && echo native || echo cross)-file" "$description"
}
