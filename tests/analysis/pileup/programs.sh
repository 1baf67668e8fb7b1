#!/usr/bin/env bash
# programs.sh FOLDER: the summaries of giloop-loops and giloop-domains in FOLDER, and giloop-pileup on their calls.
set -euo pipefail
source "$(dirname "$0")/../../support/planted.sh"
source "$(dirname "$0")/../../support/programs.sh"

write_planted_map map.bg2
giloop-loops map.bg2 -o loops.bedpe --threshold 0.5 2>summary
grep -q "pile-up of its 1 loops" summary
grep -q -- "--threshold 0.5" summary
giloop-pileup map.bg2 --loops loops.bedpe -o square.tsv --pileup-bins 5 >metrics
awk '$1 == "z_score" && $2 > 10 {ok = 1} END {exit !ok}' metrics
[[ $(wc -l <square.tsv) == 11 ]]
awk -v centre="$(awk 'NR == 6 {print $6}' square.tsv)" '$1 == "centre" {exit ($2 - centre) ^ 2 > 1e-8}' metrics

giloop-domains map.bg2 -o domains.bed 2>summary
grep -q "recommended for this map: 10000 bp" summary
giloop-pileup map.bg2 --domains domains.bed | awk '$1 == "strength" && $2 > 1.2 {ok = 1} END {exit !ok}'
refuses "either --loops or --domains" giloop-pileup map.bg2

giloop-loops map.bg2 -o loops.interact --format interact --quiet 2>summary
[[ ! -s summary && $(head -c 19 loops.interact) == "track type=interact" ]]
giloop-loops map.bg2 -o none.bedpe --region chr1:0-20000 --quiet 2>summary
grep -q "no loops: .* too short" summary
refuses "the list has no loops" giloop-pileup map.bg2 --loops none.bedpe
