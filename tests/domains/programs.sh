#!/usr/bin/env bash
# programs.sh FOLDER: the example programs in FOLDER, from a dense text map to a fine-tuned model's domains.
set -euo pipefail
source "$(dirname "$0")/../support/programs.sh"

# metric NAME LEAST: passes if that metric on standard input reaches the bound.
metric() {
    awk -v name="$1" -v least="$2" '$1 == name && $2 >= least {ok = 1} END {exit !ok}'
}

# As Dixon's maps come: three leading columns, then the row. Domains of 13 bins have 1 between them.
awk 'BEGIN {for (i = 0; i < 238; i++) {
    printf "chr3\t%d\t%d", i * 40000, (i + 1) * 40000
    for (j = 0; j < 238; j++) {
        inside = int(i / 14) == int(j / 14) && i % 14 < 13 && j % 14 < 13
        printf "\t%d", (inside ? 900 : 300) / ((i > j ? i - j : j - i) + 1)
    }
    print ""
    if (i % 14 == 0) print "chr3", i * 40000, (i + 13) * 40000 >"known.bed"
}}' >map.txt

giloop-domains map.txt -o domains.bed --boundaries ends.bed --track track.bedgraph --bedpe domains.bedpe --ucsc ucsc.bed
for file in domains.bed:7 ends.bed:9 ucsc.bed:6 track.bedgraph:4 domains.bedpe:12; do
    [[ $(awk -F '\t' '{print NF}' "${file%:*}" | sort -u) == "${file#*:}" ]]
done
paste domains.bed ucsc.bed | awk '$12 !~ /^[0-9]+$/ || ($12 - 1000 * $5) ^ 2 > 1 || $11 != $4 "_level" $7 {exit 1}'
[[ $(head -n 1 domains.bed | cut -f 2) == 0 ]]
giloop-evaluate --task domains domains.bed known.bed --tolerance 80k | metric domain_f1 0.8
giloop-evaluate --task domains domains.bed --peaks ends.bed | metric extended_precision 1
cut -f 4- map.txt >bare.txt
giloop-domains bare.txt -o bare.bed --chrom chr3 --resolution 40k
cmp domains.bed bare.bed

giloop-domains map.txt -o greedy.bed --caller tadl
giloop-evaluate --task domains greedy.bed known.bed --tolerance 80k | metric precision 0.8
giloop-domains map.txt -o classified.bed --classify known.bed
[[ $(awk '$5 > 0.5' classified.bed | wc -l) -ge 15 ]]
giloop-evaluate --task recognition map.txt --labels known.bed --negatives 2 | metric roc_auc 0.8

short=(--labels known.bed --epochs 1 --epoch-steps 1 --batch 2)
giloop-train --task domains -o tuned.giloop --from bundled "${short[@]}" map.txt | grep -c $'^domains\t1\t' >/dev/null
giloop-train -o tuned.giloop.2 --from tuned.giloop "${short[@]}" map.txt
giloop-domains map.txt -o tuned.bed --model tuned.giloop.2
if cmp -s domains.bed tuned.bed; then exit 1; fi
giloop-evaluate --task recognition --folds 2 "${short[@]}" map.txt --versus map.txt | metric first_on_second 0.1
giloop-train --task domains -o fcn.giloop --preset se-fcn "${short[@]}" map.txt
[[ $(giloop-domains map.txt --model fcn.giloop --activation --region chr3:800k-1520k | wc -l) == 122 ]]
[[ $(giloop-domains map.txt --activation --region chr3:800k-1520k | wc -l) == 122 ]]
printf 'chr3\t560000\t1080000\nchr3\t840000\t1360000\n' >pair.bed # A domain, and a region across its end.
giloop-domains map.txt --se-fcn --classify pair.bed -o pair.scored.bed
cut -f 5 pair.scored.bed | xargs | awk '{exit !($1 > 2 * $2)}'

refuses "finds domains, not loops" giloop-loops map.txt -o loops.bedpe --model tuned.giloop
refuses "presets for domains are compact, se-fcn" giloop-train --task domains -o model --preset paper "${short[@]}" map.txt
refuses "also named" giloop-domains map.txt -o domains.bed --track domains.bed
refuses "maps before and after" giloop-evaluate --task recognition --labels known.bed map.txt --versus
refuses "makes a track" giloop-domains map.txt -o half.bed --caller tadl --track half.bedgraph
[[ ! -e half.bed ]]
refuses "peaks does not go" giloop-evaluate --task recognition map.txt --labels known.bed --peaks ends.bed
