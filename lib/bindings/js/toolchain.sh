# Emscripten, and the library's dependencies built with it, all in build/toolchains/web/. Sourced from the top of the
# checkout.
source examples/prepare.sh

WEB_TOOLCHAIN=$PWD/build/toolchains/web
WEB_PREFIX=$WEB_TOOLCHAIN/prefix
SOURCE_SUITE=trixie # Its HDF5 is the first that builds without running programs of the target.
export CONDA_PREFIX=$WEB_TOOLCHAIN/tools # Its tsc needs this.
export PATH=$CONDA_PREFIX/bin:$PATH

install_emscripten() {
    [[ ! -x $WEB_TOOLCHAIN/tools/bin/emcc ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Emscripten comes from conda-forge through micromamba, which is not on PATH: install micromamba first" >&2
        return 1
    fi
    echo "Installing Emscripten" >&2
    micromamba create --quiet --yes --prefix "$WEB_TOOLCHAIN/tools" --override-channels -c conda-forge \
        emscripten=4.0.9 typescript=5.9 biome=2.4
}

# fetch_sources PACKAGE...: unpacks Debian's source packages into sources/, and leaves the system's apt as it is.
fetch_sources() {
    local package mirror missing=() apt=$WEB_TOOLCHAIN/apt
    for package in "$@"; do [[ -d $WEB_TOOLCHAIN/sources/$package ]] || missing+=("$package"); done
    ((${#missing[@]})) || return 0
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p || true)
    if [[ -z $mirror ]]; then
        echo "apt knows no Debian mirror here, so unpack a release of each of" \
            "${missing[*]} into a folder of that name in $WEB_TOOLCHAIN/sources/" >&2
        return 1
    fi
    echo "Fetching the sources of ${missing[*]}" >&2
    mkdir -p "$apt/lists/partial" "$WEB_TOOLCHAIN/sources"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $SOURCE_SUITE main" >"$apt/list"
    local apt_get=(apt-get -qq -o "Dir::Etc::sourcelist=$apt/list" -o Dir::Etc::sourceparts=- -o "Dir::Cache=$apt"
        -o "Dir::State::lists=$apt/lists")
    "${apt_get[@]}" update
    (cd "$apt" && "${apt_get[@]}" source --download-only --only-source "${missing[@]}")
    for package in "${missing[@]}"; do
        mkdir -p "$apt/$package"
        tar -xf "$apt/${package}_"*.orig.tar.?z -C "$apt/$package" --strip-components=1
        mv "$apt/$package" "$WEB_TOOLCHAIN/sources/"
    done
}

# describe PACKAGE LIBRARY: the pkg-config file, by which Meson finds a library and a later run sees that it is built.
describe() {
    mkdir -p "$WEB_PREFIX/pkgconfig"
    printf '%s\n' "Name: $1" "Description: $1 for WebAssembly" 'Version: 1' 'Cflags: -I${pcfiledir}/../include' \
        "Libs: \${pcfiledir}/../lib/lib$2.a" >"$WEB_PREFIX/pkgconfig/$1.pc"
}

is_built() {
    [[ -f $WEB_PREFIX/pkgconfig/$1.pc ]]
}

# build_plainly PACKAGE LIBRARY HEADERS ARGUMENT...: for libraries that need no configuring. Paths are patterns within
# the package's sources.
build_plainly() (
    is_built "$1" && return
    cd "$WEB_TOOLCHAIN/sources/$1"
    mkdir -p "$WEB_PREFIX/include" "$WEB_PREFIX/lib"
    # shellcheck disable=SC2068,SC2086
    { cp $3 "$WEB_PREFIX/include/" && emcc -O2 -msimd128 -w -c ${@:4}; }
    emar rcs "$WEB_PREFIX/lib/lib$2.a" ./*.o
    describe "$1" "$2"
)

build_compressors() {
    build_plainly zlib z 'zlib.h zconf.h' -DHAVE_UNISTD_H '*.c'
    build_plainly libdeflate deflate libdeflate.h -I. 'lib/*.c'
    # The module stores no models, so zstd's compressor is left out.
    build_plainly libzstd zstd 'lib/zstd.h lib/zstd_errors.h' 'lib/common/*.c' 'lib/decompress/*.c'
}

build_hdf5() {
    is_built hdf5 && return
    echo "Building HDF5 for WebAssembly, which takes some minutes, once" >&2
    local folder=$WEB_TOOLCHAIN/hdf5 feature without=()
    for feature in BUILD_{SHARED_LIBS,TESTING} HDF5_BUILD_{TOOLS,UTILS,EXAMPLES,HL_LIB} HDF5_USE_FILE_LOCKING \
        HDF5_ENABLE_{SZIP_SUPPORT,NONSTANDARD_FEATURE_FLOAT16,EMBEDDED_LIBINFO,ALL_WARNINGS}; do
        without+=("-D$feature=OFF")
    done
    mkdir -p "$folder"
    # Its set-up clears floating-point flags, which WebAssembly lacks.
    {
        emcmake cmake -G Ninja -S "$WEB_TOOLCHAIN/sources/hdf5" -B "$folder" -DCMAKE_BUILD_TYPE=MinSizeRel \
            -DCMAKE_INSTALL_PREFIX="$WEB_PREFIX" -DCMAKE_C_FLAGS='-w -DFE_INVALID=0' "${without[@]}" \
            -DHDF5_ENABLE_Z_LIB_SUPPORT=ON -DZLIB_INCLUDE_DIR="$WEB_PREFIX/include" \
            -DZLIB_LIBRARY="$WEB_PREFIX/lib/libz.a" &&
            cmake --build "$folder" --target install
    } >"$folder/log" 2>&1 || { tail -n 50 "$folder/log" >&2 && return 1; }
    describe hdf5 hdf5
}
