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
grep -q 'giloop_\*' "$source/lib/giloop.map" || grep -oE 'giloop_\w+' "$source/lib/giloop.map" | sort | diff - exported

for header in "$include"/giloop/*.h; do
    cc -std=c99 -Wall -Wextra -pedantic -Werror -I "$include" -fsyntax-only -x c "$header"
    c++ -std=c++11 -Wall -Wextra -pedantic -Werror -I "$include" -fsyntax-only -x c++ "$header"
    grep -q "$(basename "$header")" "$include/giloop/giloop.h" || [[ $header == */giloop.h ]] ||
        { echo "giloop.h does not include $(basename "$header")" && exit 1; }
done

# The archive gives a host no other name to clash with.
nm -g --defined-only "${library%.so}.a" | awk 'NF == 3 {print $3}' | sort | diff - exported

# A sanitised library runs only in a sanitised host.
if nm -D "$library" | grep -c '__[at]san' >/dev/null; then exit 0; fi
export LD_LIBRARY_PATH=${library%/*} PKG_CONFIG_PATH=${library%/*}/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
read -ra flags <<<"$(pkg-config --define-variable=prefix="${include%/*}" --cflags --libs giloop)"
cc "$source/examples/minimal.c" "${flags[@]}" -o minimal
source "$source/tests/support/planted.sh"
write_planted_map map.bg2
./minimal map.bg2 loops.bedpe
has_planted_loop loops.bedpe
