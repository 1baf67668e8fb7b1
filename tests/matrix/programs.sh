#!/bin/sh
# usage: programs.sh GILOOP-INFO GILOOP-SIMULATE
set -eu
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
rows() { "$@" | grep -v '^#' | tr '\t' ' '; }

printf '0 0 1\n0 5000 2.5\n5000 20000 4\n' > "$folder/dump"
test "$(rows "$1" "$folder/dump" --chrom chrX)" = 'chrX 25000 3 7.5'
test "$(rows "$1" "$folder/dump" --chrom chrX --resolution 10k)" = 'chrX 25000 2 7.5'

printf 'a 2000000\n' > "$folder/sizes"
"$2" -o "$folder/map.cool" --chrom-sizes "$folder/sizes" --resolution 20000 --contacts 1M --loops "$folder/loops"
rows "$1" "$folder/map.cool" | awk '{ exit !($1 == "a" && $2 == 2000000 && $3 <= 5050 && $4 > 990000 && $4 < 1010000) }'
grep -q '^a' "$folder/loops"
"$1" "$folder/map.cool" --resolution 10000 2>&1 | grep -q 'it stores 20000 bp'

printf 'chr1 1000000\nchr2 2000000\nchr3 500000\n' > "$folder/sizes"
"$2" -o "$folder/three.cool" --chrom-sizes "$folder/sizes"
rows "$1" "$folder/three.cool" --names | cmp - "$folder/sizes"
test "$(rows "$1" "$folder/three.cool" --names --chrom 3,chr1 | xargs)" = 'chr1 1000000 chr3 500000'
"$1" "$folder/three.cool" --chrom chr9 2>&1 | grep -q 'no chromosome chr9'
