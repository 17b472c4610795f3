# shellcheck shell=sh
# The Python wheels, for scripts/release, whose functions and variables this uses.
# shellcheck disable=SC2154
. scripts/lib/python.sh

# The oldest that the package supports, whose stable ABI every later one has.
oldest_python=3.11

# pack_wheel PLATFORM FOLDER: from the files in $staged.
pack_wheel() {
    sed -i "s/^Tag: .*/Tag: cp$(echo $oldest_python | tr -d .)-abi3-$1/" "$staged"/*.dist-info/WHEEL
    settle_files
    "$wheel_tools/bin/wheel" pack --dest-dir "$2" "$staged" >/dev/null
}

# pip builds this one, as it would for a user, but with a libcrypto that the extension contains.
add_linux_wheel() {
    libcrypto=$(static_libcrypto linux-x86_64 gcc ar -pthread)
    CC="$ccache gcc" LDFLAGS='-s -Wl,--gc-sections' PKG_CONFIG_LIBDIR=$libcrypto/lib/pkgconfig \
        PATH=$wheel_tools/bin:$PATH pip wheel --quiet --no-build-isolation --no-deps \
        --wheel-dir "$work/wheel" --config-settings "build-dir=$1/linux-wheel" "$1"

    "$wheel_tools/bin/wheel" unpack --dest "$work/wheel" "$work"/wheel/*.whl >/dev/null
    staged=$work/wheel/seine_crypto-$version
    licenses=$staged/seine_crypto-$version.dist-info/licenses
    cp "$libcrypto/LICENSE.txt" "$licenses/OpenSSL.txt"
    glibc=$(objdump -p "$staged/seine_crypto/_native.abi3.so" | sed -n 's/.* GLIBC_2\.\([0-9]*\).*/\1/p' |
        sort -n | tail -n 1)
    pack_wheel "manylinux_2_${glibc}_x86_64" "$2"
}

# It differs from the Linux one only in the extension, which meson-python cannot cross-compile.
add_windows_wheel() {
    libcrypto=$(static_libcrypto mingw64 "$mingw-gcc-posix" "$mingw-ar" '-lws2_32 -lcrypt32')
    python=$(cached "headers-windows-python-$oldest_python" install_from_conda win-64 "python=$oldest_python")
    # The import library is named by its path, since everything else is linked statically.
    describe_library "$work/windows-python" python3 $oldest_python "$python/libs/python3.lib"
    sed -i "s|^Cflags: .*|Cflags: -I$python/include -DMS_WIN64|" "$work/windows-python/lib/pkgconfig/python3.pc"
    cp "$libcrypto/lib/pkgconfig/libcrypto.pc" "$work/windows-python/lib/pkgconfig"

    description=$(cross_file windows-gcc)
    build_in windows-wheel "$work/windows-python" -Dpython=true --cross-file "$description" \
        '-Dc_link_args=-s -Wl,--no-insert-timestamp'
    compile python-package
    rm "$staged/seine_crypto/_native.abi3.so"
    cp "$build/python/seine_crypto/_native.pyd" "$staged/seine_crypto"
    cp /usr/share/doc/mingw-w64-common/copyright "$licenses/MinGW-w64.txt"
    cp /usr/share/doc/gcc-mingw-w64-base/copyright "$licenses/GCC.txt"
    pack_wheel win_amd64 "$1"
}

# add_wheels SOURCE FOLDER
add_wheels() {
    require_packages python3-dev python3-venv
    wheel_tools=$work/wheel-tools
    PATH=/usr/bin:$PATH install_python_tools "$wheel_tools" scripts/lib/wheel-tools.txt
    add_linux_wheel "$1" "$2"
    add_windows_wheel "$2"
}
