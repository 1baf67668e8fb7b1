#!/usr/bin/env bash
# giloop-evaluate and giloop-annotate as a user runs them.
set -euo pipefail
source "$(dirname "$0")/../../support/programs.sh"

# loops LEFT,RIGHT,SCORE...: BEDPE from bins of 10 kb.
loops() {
    printf '%s\n' "$@" | awk -F, -v OFS='\t' '{print "chr1", $1 "0000", $1 + 1 "0000", "chr1", $2 "0000", $2 + 1 "0000", ".", $3}'
}
# is NAME VALUE: the metric on standard input.
is() {
    awk -v name="$1" -v value="$2" '$1 == name {got = $2} END {if (got != value) {print name, "is", got; exit 1}}'
}

loops 10,20,. 30,50,. 700,720,. >known.bedpe
loops 10,20,0.9 30,50,0.8 700,720,0.7 >good.bedpe
loops 10,21,0.9 30,50,0.8 32,52,0.1 >poor.bedpe
printf 'chr1\t105000\t105020\tCTCF\t7\t+\nchr1\t205000\t205020\tCTCF\t7\t-\n' >motifs.bed
printf 'chr1\t100000\t101000\tTssA\nchr1\t300000\t301000\tEnh\n' >states.bed

giloop-evaluate good.bedpe known.bedpe -o curve.tsv | is roc_auc 1
test "$(tail -n 1 curve.tsv)" = "$(printf '0.7\t3\t3\t1\t1\t0\t1')"
giloop-evaluate --task match poor.bedpe known.bedpe -o recovery.tsv | is matched 2
grep -q '^#calls' recovery.tsv
giloop-evaluate --task match poor.bedpe known.bedpe --tolerance 0 | is matched 1
giloop-evaluate --task overlap good.bedpe poor.bedpe known.bedpe | is abc 2
giloop-evaluate --task distances poor.bedpe --top 1 -o distances.tsv | is median 110000
giloop-evaluate --task paired --labels known.bedpe good.bedpe --versus poor.bedpe | is p_value 0.5
giloop-evaluate --task paired --labels known.bedpe {good,good,good}.bedpe --versus {poor,poor,poor}.bedpe | is p_value 0.25

giloop-annotate good.bedpe --motifs motifs.bed --states states.bed --top 2 -o classes.tsv | is convergent 0.5
giloop-evaluate --task overlap classes.tsv good.bedpe --tolerance 0 | is only_ab 2
giloop-annotate good.bedpe --without poor.bedpe --states states.bed | is none_none 1
giloop-annotate good.bedpe --peaks motifs.bed --profile profile.tsv | is sites 6
test "$(wc -l <profile.tsv)" = 52
giloop-annotate --domains states.bed --peaks motifs.bed | is sites_with_peak 0.5

refuses "as many files" giloop-evaluate --task paired --labels known.bedpe good.bedpe poor.bedpe
sed s/chr1/chr2/g good.bedpe | tee -a known.bedpe | cat - good.bedpe >wider.bedpe
refuses "other chromosomes" giloop-evaluate --task paired --labels known.bedpe {good,good}.bedpe --versus {good,wider}.bedpe
refuses "does not go with" giloop-evaluate --task overlap good.bedpe poor.bedpe -o venn.tsv
refuses "another name" giloop-evaluate good.bedpe known.bedpe -o known.bedpe
cut -f 1-6 known.bedpe | cut -d " " -f 1-6 >unscored.bedpe
refuses "no scores" giloop-evaluate --task match unscored.bedpe good.bedpe -o recovery.tsv
refuses "give --motifs" giloop-annotate good.bedpe
refuses "needs --peaks" giloop-annotate good.bedpe --states states.bed --profile profile.tsv
refuses "does not go with" giloop-annotate --domains states.bed --peaks motifs.bed --top 3
refuses "add --domains" giloop-annotate good.bedpe --peaks motifs.bed --max-level 1
