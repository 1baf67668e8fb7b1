#!/usr/bin/env bash
# other_tools.sh FOLDER: the programs in FOLDER on maps, lists and motifs as other tools write them.
set -euo pipefail
source "$(dirname "$0")/../support/planted.sh"
source "$(dirname "$0")/../support/programs.sh"
trap 'echo "failed at line $LINENO"' ERR

# sums_to SUM RESOLUTION MAP [FLAG]...: the map's first chromosome.
sums_to() {
    giloop-info "${@:3}" >info
    grep -qE "^# resolutions: $2$" info && awk -v sum="$1" '$NF == sum {ok = 1} END {exit !ok}' info
}
rows() { awk "BEGIN { OFS = \"\t\"; for (i = 0; i < 40; i++) print $1 }"; }

# Maps.
rows '0, 1, i, 0, 16, 1, i + 400, 2, 60, "50M", "ACGT", 60, "50M", "ACGT", "a", "a"' >nodups.txt
sums_to 40 5000 nodups.txt
rows '0, 1, i * 2e4, 0, 0, 1, i * 2e4, 1, 3' >scored.txt
sums_to 120 20000 scored.txt
rows '"read" i, 0, "chr1", i * 1e3, 0, 16, "chr1", i * 9e3, 1, 60, 60' >medium.txt
sums_to 40 5000 medium.txt
rows '"chr1", i * 1e3, "chr1", i * 9e3' >super-short.txt
sums_to 40 5000 super-short.txt
rows '"chr1", i * 1e4 + 5e3, "chr1", i * 1e4 + 25e3, 2' >fithic.txt
sums_to 80 10000 fithic.txt
rows '"chr1", i * 1e4, (i + 1) * 1e4, "chr1", i * 1e4, (i + 1) * 1e4, i % 2 ? 3 : ""' >empty-cells.tsv
sums_to 60 10000 empty-cells.tsv
{ echo ,chrom1,start1,end1,chrom2,start2,end2,count && awk '{print NR - 1 "\t" $0}' empty-cells.tsv | tr '\t' ,; } >numbered.csv
sums_to 60 10000 numbered.csv
rows 'i * 1e4, 4e5, 1 "\n" 4e5, i * 1e4, i % 2 + 1' >spread.txt
sums_to 100 10000 spread.txt --chrom chr1
printf '\x04\x22\x4d\x18 packed' >map.lz4
refuses "compressed with lz4" giloop-info map.lz4
printf 'BZh51AY&SY' >map.bz2
refuses "compressed with bzip2" giloop-info map.bz2

write_planted_map map.bg2
dump() { awk "{ count = \$7; print \$2, \$5, $1 }" map.bg2 >dump.txt; }
dump 'log(1 + count)'
refuses "logarithms" giloop-loops dump.txt --chrom chr1 -o out
dump '1 + 0.5 * sin(NR)'
refuses "do not fall with distance" giloop-loops dump.txt --chrom chr1 -o out
dump '(count < 1000 ? count : sprintf("%.3f", count / 1000))'
refuses "thousands separators" giloop-loops dump.txt --chrom chr1 -o out

giloop-loops --quiet map.bg2 map.bg2 -o out --chrom-sizes <(echo CHR1 3000000) --measured <(echo chr1 0 3000000)
[[ $(grep -c 1300000 out) == 1 ]]
giloop-loops --quiet map.bg2 -o out --blacklist <(echo chr1 980000 1030000)
[[ $(wc -l <out) == 1 ]]

# Loop lists. The first of these two loops is the better.
BEST="chr1 100000 110000 chr1 300000 310000" OTHER="chr1 500000 510000 chr1 800000 810000"
ANCHORS="chrom1 start1 end1 chrom2 start2 end2"
echo "$BEST" >best.bedpe
# ranks HEADER BEST_VALUES OTHER_VALUES STATED
ranks() {
    printf '%s\n' "$1" "$OTHER $3" "$BEST $2" >list
    giloop-evaluate --task match list best.bedpe --top 1 2>message | grep -qE '^matched\s+1$'
    grep -q "$4" message
}
ranks "" 1e-9 0.04 "column 7, .* lower being better"
ranks "" ". 1e-9" ". 0.04" "column 8, .* lower being better"
ranks "" ". 0.9" ". 0.04" "column 8, .* higher being better"
ranks "$ANCHORS count la_exp.donut.value la_exp.donut.qval" "30 3 1e-9" "90 70 0.04" "column 9"
ranks "$ANCHORS p q" "1e-11 1e-9" "0.01 0.04" "column 8, q,"
ranks "$ANCHORS logFC adj.P.Val" "1 1e-9" "2 0.04" "column 8"
ranks "$ANCHORS count fdr" "30 1e-9" "90 NA" "column 8"
ranks "$ANCHORS score fdr" "NA 1e-9" "NA 0.04" "column 8"
ranks "$ANCHORS -log10(p)" 9 0.5 "higher being better"
ranks "$ANCHORS LogP" -20 -3 "lower being better"
ranks "chr1 s1 e1 chr2 s2 e2 cc p Q-Value_Bias" "25 1e-7 1e-20" "60 1e-8 0.005" "column 9"
printf '%s\n' "$BEST 1e-9" "$OTHER 0.9" >list
refuses "probabilities or p-values" giloop-evaluate --task match list best.bedpe --top 1
giloop-evaluate --quiet --task match list best.bedpe --top 1 --lower-is-better 1 | grep -qE '^matched\s+1$'
printf '%s\n' "chr1 100000 110000 . 500 0.5 . 0 chr2 500000 510000 . . chr1 100000 110000 . ." \
    "chr1 100000 310000 . 500 0.5 . 0 chr1 100000 110000 . . chr1 300000 310000 . ." >list
giloop-evaluate --quiet --task match list best.bedpe | grep -qE '^matched\s+1$'
echo "${BEST//chr1/Scaffold_A}" >list
echo "${BEST//chr1/scaffold_a}" >lower-case.bedpe
giloop-evaluate --quiet --task match list lower-case.bedpe | grep -qE '^matched\s+1$'

# Domain lists.
printf '%s\n' "chr1 1000000 1600000" "chr1 1760000 2400000" >domains.bed
same_domains() { cmp <(giloop-evaluate --quiet --task domains "$1" domains.bed) <(giloop-evaluate --quiet --task domains "$2" domains.bed); }
printf '%s\n' "chr1 0 1000000 gap" "chr1 1000000 1600000 domain" "chr1 1600000 1760000 boundary" \
    "chr1 1760000 2400000 domain" >topdom.bed
same_domains topdom.bed domains.bed
{ echo chr from.id from.coord to.id to.coord tag size && awk '{print $1, 1, $2, 2, $3, $4, 9}' topdom.bed; } >topdom.domain
same_domains topdom.domain domains.bed
{
    echo chrom start end boundary_strength_200000 is_boundary_200000
    rows '"chr1", i * 1e5, (i + 1) * 1e5, "nan", i == 10 || i == 30 ? "True" : "False"'
} >insulation.tsv
printf '%s\n' "chr1 1050000 1050000" "chr1 3050000 3050000" >points.bed
same_domains insulation.tsv points.bed

# From here on the maps are simulated, into coolers.
echo chr1 20000000 >sizes
if ! giloop-simulate --quiet --chrom-sizes sizes --contacts 6M -o map.cool --motifs hits.bed --loops truth.bedpe 2>message; then
    grep -q "no HDF5" message && exit
fi

# Motifs.
giloop-loops --quiet map.cool --motifs hits.bed -o usual.bedpe
calls_alike() { giloop-loops --quiet map.cool --motifs "$1" -o out && cmp out usual.bedpe; }
tr +- -+ <hits.bed >flipped.bed
calls_alike flipped.bed
giloop-annotate truth.bedpe --motifs flipped.bed 2>message | awk '$1 == "convergent" && $2 > 0.4 {ok = 1} END {exit !ok}'
awk '{$4 = "CTCF_" NR; print}' hits.bed >named.bed
calls_alike named.bed
awk '{$4 = NR == 1 ? "CTCF" : "CTCF_MA0139.1"; print}' hits.bed >named.bed
calls_alike named.bed
{ cat hits.bed && awk '{print $1, $2 + 30000, $3 + 30000, "CTCF_MA0001.1", 9, "+"}' hits.bed; } >named.bed
calls_alike named.bed
{ cat hits.bed && echo chr1 60000000 60000019 CTCF 8 +; } >whole-chromosome.bed
calls_alike whole-chromosome.bed
awk '{$5 += 3; print}' hits.bed >log-odds.bed
refuses "log-odds" giloop-loops map.cool --motifs log-odds.bed -o out
matrix() { for base in A C G T; do echo "$base [ $(for letter in $1; do [[ $letter == "$base" ]] && echo -n '99 ' || echo -n '0 '; done)]"; done; }
{ echo ">MA1929.1 CTCF" && matrix "T T T T A A C A C A" && echo ">MA0139.1 CTCF" && matrix "C C A G G G G G C G"; } >two.jaspar
printf '>chr1\nAAAACCAGGGGGCGAAAA\n' >genome.fa
giloop-features --quiet genome.fa --matrices two.jaspar -o features --bed out
grep -qP '^chr1\t4\t14\tCTCF\t' out
for seed in 1 2 3 4; do
    giloop-simulate --quiet --contacts 0.7M --seed $seed -o shallow.cool --motifs shallow.bed
    giloop-loops --quiet shallow.cool --motifs shallow.bed -o out 2>message
    if grep "do not lie at the motifs" message; then exit 1; fi
done

# Fine-tuning.
TUNE=(giloop-train -o tuned.giloop --from bundled map.cool --epochs 1 --epoch-steps 2)
awk '!/^#/ {for (shift = 37e4; shift < 1e6; shift += 23e4) print $1, $2 + shift, $3 + shift, $4, $5 + shift, $6 + shift}' \
    truth.bedpe >other-assembly.bedpe
refuses "no enrichment" "${TUNE[@]}" --labels other-assembly.bedpe
refuses "no label is held out" "${TUNE[@]}" --labels truth.bedpe --validation chr1:0-10k
"${TUNE[@]}" --labels truth.bedpe --validation chr1:0-3M --learning-rate 0.1 >epochs 2>message
grep -q "starting weights' validation score is" message
giloop-loops --quiet map.cool --motifs hits.bed --model tuned.giloop -o out
cmp out usual.bedpe

BRIEF=(giloop-train --epochs 1 --epoch-steps 1 --validation none --quiet)
"${BRIEF[@]}" -o near.giloop --stage near map.cool >epochs
"${BRIEF[@]}" -o tuned.giloop --from near.giloop map.cool >epochs
[[ $(grep -v '^#' epochs | cut -f 1) == fused ]]

awk '{print $2, $5, $7}' map.bg2 >chr1_10kb.RAWobserved
awk 'BEGIN {for (i = 0; i < 300; i++) print 1 + 0.01 * sin(i)}' >chr1_10kb.KRnorm
RESUME=("${BRIEF[@]}" -o tuned.giloop --from bundled chr1_10kb.RAWobserved --chrom chr1 --checkpoint checkpoint)
"${RESUME[@]}" >epochs
"${RESUME[@]}" >epochs
refuses "other data" "${RESUME[@]}" --balance KR

# Ctrl-C, which a shell's background job would ignore.
echo chr1 2000000000 >sizes
set -m
giloop-simulate --quiet --chrom-sizes sizes --contacts 2G -o long.cool &
until compgen -G 'long.cool*' >/dev/null; do sleep 0.01; done
kill -INT $!
if wait $! || compgen -G 'long.cool*'; then exit 1; fi
