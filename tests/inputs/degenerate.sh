#!/usr/bin/env bash
# degenerate.sh FOLDER: on maps with next to nothing in them, the programs in FOLDER give a result or a reason.
set -euo pipefail
source "$(dirname "$0")/../support/programs.sh"

# band BINS VALUE: a dump whose pixels at distance d hold VALUE, an expression of awk.
band() {
    awk "BEGIN {for (i = 0; i < $1; i++) for (d = 0; i + d < $1; d++) print i * 10000, (i + d) * 10000, $2}" >map
}
flags=(map --chrom chr1 --resolution 10000)

# gives INFO_ROW NOTE: giloop-info prints the row, and both callers succeed and say NOTE.
gives() {
    giloop-info "${flags[@]}" --depth >info
    grep -qx "$1" info || { echo "wanted '$1'" && cat info && exit 1; }
    for program in loops domains; do
        "giloop-$program" "${flags[@]}" -o "$program" 2>message
        grep -q "$2" message || { echo "wanted '$2' from giloop-$program" && cat message && exit 1; }
        if grep -qi 'nan\|inf' "$program"; then cat "$program" && exit 1; fi
    done
}

all_refuse() {
    refuses "$1" giloop-info "${flags[@]}" --depth >/dev/null
    for program in loops domains; do refuses "$1" "giloop-$program" "${flags[@]}" -o out; done
    [[ ! -e out ]]
}

: >map
all_refuse "holds no contacts"
band 1 5
gives $'chr1\t10000\t1\t5' "nothing was scored"
band 12 'int(300 / (d + 1))'
gives $'chr1\t120000\t78\t8493' "scored 0.1 Mb"
band 100 '"NaN"'
gives $'chr1\t1000000\t0\t0' "nothing was scored"
band 100 0
gives $'chr1\t1000000\t5050\t0' "nothing was scored"
band 100 -1
all_refuse "the value -1, which is negative"
band 100 '"1e12"'
gives $'chr1\t1000000\t5050\t5.05e+15' "scored 1.0 Mb"
[[ $(wc -l <loops) == 1 ]]
band 100 '"1e30"'
all_refuse "too large"
echo "0 1000000000000000 1" >map
all_refuse "past the limit of 2^40 bp"

flags=(map)
awk 'BEGIN {for (k = 0; k < 10000; k++) print ".", "contig" k, 1, "contig" k, 60000, "+", "-"}' >map
gives $'contig9999\t60000\t1\t1' "nothing was scored"

# The chromosomes of yeast, from 230 kb to 1.5 Mb, and its mitochondrion.
number=0
for kb in 230 813 317 1532 577 270 1091 563 440 746 667 1078 924 784 1091 948 86; do
    echo "chr$((++number)) ${kb}000"
done >sizes
if ! giloop-simulate -o map --chrom-sizes sizes --resolution 5000 --contacts 3M 2>message; then
    grep -q "no HDF5" message && exit 0
    cat message && exit 1
fi
gives $'chr17\t86000\t[1-9][0-9]*\t[1-9][0-9]*' "scored 1[12].[0-9] Mb"
for calls in loops domains; do
    awk 'NR == FNR {length_of[$1] = $2; next} /^#/ {next} {rows++} $3 > length_of[$1] {exit 1} END {exit rows < 5}' sizes $calls
done
