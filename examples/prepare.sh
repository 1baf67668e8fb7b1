# Sourced by the quick start and the test commands, from the top of the checkout.

# The compiler, GCC 16 or Clang 22, is not among these.
BUILD_PACKAGES=(libc6-dev meson ninja-build pkg-config libopenblas-dev libzstd-dev libdeflate-dev
    zlib1g-dev libhdf5-dev libdnnl-dev libcairo2-dev libpng-dev libhts-dev libbigwig-dev fonts-dejavu-core)
TEST_PACKAGES=(check binutils abigail-tools locales)
CLANG_PACKAGES=(clang-22 libclang-rt-22-dev)

# Installs those of the named packages that are missing, on Debian and Ubuntu. Elsewhere it names them.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "The build needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# configure FOLDER [MESON OPTION]...: sets a build folder up, or brings its options up to date.
configure() {
    local again=()
    [[ ! -f $1/build.ninja ]] || again=(--reconfigure)
    mkdir -p "$1"
    meson setup "${again[@]}" "$@" >"$1/setup.log" 2>&1 || { cat "$1/setup.log" && return 1; }
}
