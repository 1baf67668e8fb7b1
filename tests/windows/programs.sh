#!/usr/bin/env bash
# programs.sh FOLDER: giloop-window gives the rows of a whole run, also from a saved preparation.
set -euo pipefail
source "$(dirname "$0")/../support/programs.sh"

echo -e "chr1 9000000\nchr2 2000000" >sizes
giloop-simulate -o map.cool --chrom-sizes sizes --contacts 3M --motifs hits.bed
giloop-loops map.cool --motifs hits.bed --region chr1:3M-6M -o region.bedpe
giloop-domains map.cool -o all.bed
awk '$1 == "chr1" && $2 < 6000000 && $3 > 3000000' all.bed | cut -f 1-3,5- >wanted.bed
[[ -s wanted.bed && $(wc -l <region.bedpe) -gt 1 ]]
window() { giloop-window map.cool chr1 3000000 6000000 --motifs hits.bed --preparation chr1.prepared "$@"; }
for _ in made loaded; do
    window -o loops.bedpe --domains domains.bed --tile probabilities >tile
    cmp loops.bedpe region.bedpe
    cut -f 1-3,5- domains.bed | cmp - wanted.bed
    [[ $(awk '{print NF}' tile | uniq -c | xargs) == "300 300" ]]
    rm loops.bedpe domains.bed
done

refuses "another thin" window --thin 0.5
refuses "takes probabilities" window --tile red
refuses "another chromosome" giloop-window map.cool chr2 0 1000 --motifs hits.bed --preparation chr1.prepared
refuses "must end after" giloop-window map.cool chr2 1000 0
refuses "whole numbers" giloop-window map.cool chr2 0 end
refuses "No such file" giloop-window http://example.invalid/map.hic chr1 0 1000
refuses "also named" giloop-window map.cool chr2 0 1000 --preparation ./new -o new
