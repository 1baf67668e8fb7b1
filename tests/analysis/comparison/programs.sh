#!/usr/bin/env bash
# programs.sh FOLDER: giloop-compare in FOLDER, on a map and a shallower one that has lost its loop.
set -euo pipefail
source "$(dirname "$0")/../../support/planted.sh"
source "$(dirname "$0")/../../support/programs.sh"

write_planted_map a.bg2
awk '{ $7 = int($7 / 2 / (1 + 7 * exp(-sqrt(($2 / 1e4 - 100) ^ 2 + ($5 / 1e4 - 130) ^ 2))) + 0.5); print }' a.bg2 >b.bg2
giloop-compare a.bg2 b.bg2 -o loops.bedpe --boundaries boundaries.bed 2>message
grep -q "warning: .* exploratory" message
[[ $(head -c 8 loops.bedpe) == $'#chr1\tx1' && $(awk -F '\t' '{print NF}' loops.bedpe | sort -u) == 21 ]]
grep -q $'^chr1\t1000000\t1010000\tchr1\t1300000\t1310000\tweaker\t.*\texploratory\t-' loops.bedpe
grep -q $'^chr1\t1795000\t1805000\tundecided\t.*\texploratory\t' boundaries.bed

# Its own output, and a list of boundaries, serve as lists.
giloop-compare b.bg2 --versus a.bg2 --quiet --loops loops.bedpe -o back.bedpe --domains boundaries.bed --boundaries back.bed
grep -q $'\t1300000\t1310000\tstronger\t' back.bedpe
diff <(cut -f 1-3 boundaries.bed) <(cut -f 1-3 back.bed)

refuses "one --versus" giloop-compare a.bg2 b.bg2 a.bg2 -o refused
refuses "one --versus" giloop-compare a.bg2 b.bg2 --versus -o refused
refuses "--output is required" giloop-compare a.bg2 b.bg2
refuses "add -o" giloop-compare a.bg2 b.bg2 --boundaries refused --loops loops.bedpe
refuses "no replicate" giloop-compare a.bg2 a.bg2 --versus b.bg2 -o refused
awk '{ $7 /= 3; print }' a.bg2 >balanced.bg2
refuses "balanced.bg2 .* raw counts" giloop-compare a.bg2 balanced.bg2 -o refused
[[ ! -e refused ]]
