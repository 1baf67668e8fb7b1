#!/usr/bin/env bash
# package.sh SOURCE BUILD: what a host gets from an installed libgiloop.
set -euo pipefail
source=$1 build=$2
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

meson install -C "$build" --no-rebuild --quiet --destdir "$PWD/root"
library=$(find "$PWD/root" -name libgiloop.so)
include=$(dirname "$(find "$PWD/root" -type d -name giloop)")
readelf -d "$library" | grep -c 'soname: \[libgiloop.so.1\]' >/dev/null

# The headers, the version script and the exports name the same functions.
nm -D --defined-only "$library" | awk '$2 != "A" {sub(/@.*/, "", $3); print $3}' | sort >exported
cat "$include"/giloop/*.h | tr '\n' ' ' | grep -oE 'GILOOP_API [a-z0-9_ *]+\(' | grep -oE 'giloop_[a-z0-9_]+\($' |
    tr -d '(' | sort | diff - exported

for header in "$include"/giloop/*.h; do
    cc -std=c99 -Wall -Wextra -pedantic -Werror -I "$include" -fsyntax-only -x c "$header"
    c++ -std=c++11 -Wall -Wextra -pedantic -Werror -I "$include" -fsyntax-only -x c++ "$header"
    grep -q "$(basename "$header")" "$include/giloop/giloop.h" || [[ $header == */giloop.h ]]
done

# A sanitised library runs only in a sanitised host.
if nm -D "$library" | grep -c __asan >/dev/null; then exit 0; fi
export LD_LIBRARY_PATH=${library%/*} PKG_CONFIG_PATH=${library%/*}/pkgconfig
read -ra flags <<<"$(pkg-config --define-variable=prefix="${include%/*}" --cflags --libs giloop)"
cc "$source/examples/minimal.c" "${flags[@]}" -o minimal
awk 'BEGIN {for (i = 0; i < 300; i++) for (j = i; j < 300; j++) {
    away = (i - 100) ^ 2 + (j - 130) ^ 2
    print "chr1", i * 1e4, (i + 1) * 1e4, "chr1", j * 1e4, (j + 1) * 1e4, int(400 / (j - i + 1) * (1 + 7 * exp(-sqrt(away))))
}}' >map.bg2
./minimal map.bg2 loops.bedpe
[[ $(tail -n +2 loops.bedpe | cut -f 1,2,5) == $'chr1\t1000000\t1300000' ]]

# The manual lists every option as the library describes it.
cc "$source/tests/embedding/list_options.c" "${flags[@]}" -o list_options
./list_options | diff - <(grep '^| `' "$source/doc/options.md")
