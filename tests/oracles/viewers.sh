#!/usr/bin/env bash
# viewers.sh BUILD [PICTURE.png]: pyGenomeTracks draws our files unchanged, clodius takes our BEDPE, and tabix reads our
# indexes. Needs those three and bedtools on the PATH.
set -euo pipefail
picture=${2:+$(realpath "$2")}
set -- "$(realpath "$1")/examples"
source "$(dirname "$0")/../support/programs.sh"

printf 'chr1\t6000000\n' >sizes
giloop-simulate --quiet -o map.cool --chrom-sizes sizes --contacts 2M
giloop-domains --quiet map.cool -o domains.bed --boundaries boundaries.bed --track track.bedgraph --bedpe domains.bedpe
for format in bedpe interact longrange; do
    giloop-loops --quiet map.cool --format $format -o loops.$format
    giloop-loops --quiet map.cool --format $format -o loops.$format.gz
    gzip -dc loops.$format.gz | cmp - loops.$format
    awk '$1 == "chr1" && $2 < 4000000 && $3 > 2000000' loops.$format >wanted
    test -s wanted
    tabix loops.$format.gz chr1:2000001-4000000 | cmp - wanted
done
giloop-loops --quiet map.cool -o loops.bedpe --pixels pixels.bedpe.gz
giloop-domains --quiet map.cool -o domains.bed.gz --bedpe domains.bedpe.gz
giloop-simulate --quiet -o again.cool --chrom-sizes sizes --contacts 1k --loops truth.bedpe.gz
for file in pixels.bedpe domains.bed domains.bedpe truth.bedpe; do
    gzip -dc $file.gz | grep -v '^#' | cmp - <(tabix $file.gz chr1)
done
echo "tabix finds the rows of a region in all three layouts"

for file in loops.bedpe domains.bedpe; do
    clodius aggregate bedpe --has-header --chromsizes-filename sizes -o $file.db $file
    rows=$(python3 -c 'import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute("select count(*) from intervals").fetchone())' $file.db)
    test "$rows" = "$(grep -vc '^#' $file)"
    echo "clodius took the $rows rows of $file"
done

# track FILE TYPE
track() {
    printf '[%s]\nfile = %s\nfile_type = %s\ntitle = %s\nheight = 2\n' "$1" "$1" "$2" "$1"
}
{
    track loops.bedpe links
    track loops.bedpe.gz links
    track domains.bed domains
    track boundaries.bed bed
    track track.bedgraph bedgraph
    echo '[x-axis]'
} >tracks.ini
pyGenomeTracks --tracks tracks.ini --region chr1:0-6000000 -o "${picture:-tracks.png}" 2>log || { cat log && exit 1; }
loops=$(grep -vc '^#' loops.bedpe)
test "$(grep -c ":$loops were links plotted" log)" = 2
if grep 'No valid intervals' log; then exit 1; fi
echo "pyGenomeTracks drew all $loops loops, plain and bgzipped, and the domains"
