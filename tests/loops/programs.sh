#!/usr/bin/env bash
# programs.sh FOLDER: the example programs in FOLDER, from a simulated map to a fine-tuned model's loops.
set -euo pipefail
source "$(dirname "$0")/../support/programs.sh"

for name in info simulate features train loops domains evaluate annotate pileup compare plot window; do
    "giloop-$name" --help | grep -c -- --threads >/dev/null
    [[ $("giloop-$name" --version) == "giloop-$name "[0-9]* ]]
    refuses "unknown flag --wrong" "giloop-$name" --wrong
done

echo "chr1 16000000" >sizes
if ! giloop-simulate -o map.cool --chrom-sizes sizes --contacts 4M --loops truth.bedpe --motifs hits.bed 2>message; then
    grep -q "no HDF5" message && exit 77
    cat message && exit 1
fi
giloop-loops map.cool -o loops.bedpe --motifs hits.bed
giloop-loops map.cool -o ctcf.bedpe --motifs hits.bed --target ctcf --pixels pixels.bedpe
[[ $(awk -F '\t' '{print NF}' loops.bedpe | sort -u) == 21 && $(head -c 8 loops.bedpe) == $'#chr1\tx1' ]]
giloop-evaluate loops.bedpe truth.bedpe --top 20 | awk '$1 == "supported" && $2 >= 16 {ok = 1} END {exit !ok}'
giloop-evaluate pixels.bedpe truth.bedpe | awk '$1 == "pr_auc" && $2 > 0.3 {ok = 1} END {exit !ok}'

giloop-train -o tuned.giloop --from bundled --stage fused --labels truth.bedpe --epochs 1 --epoch-steps 2 \
    map.cool --motifs hits.bed --validation chr1:6M-8M map.cool --region chr1:0-6M --thin 0.5 >epochs
grep -q $'^fused\t1\t' epochs
giloop-loops map.cool -o tuned.bedpe --model tuned.giloop --motifs hits.bed
if cmp -s loops.bedpe tuned.bedpe; then exit 1; fi

giloop-train -o own.giloop --from bundled --epochs 1 --epoch-steps 2 --validation none map.cool >epochs
giloop-loops map.cool -o own.bedpe --model own.giloop --max-fdr 0.01
awk 'NR > 1 {rows++; bad += $21 > 0.01} END {exit bad || !rows}' own.bedpe

cp loops.bedpe before.bedpe
head -c 20000 map.cool >cut.cool
refuses "cut.cool" giloop-loops cut.cool -o loops.bedpe
refuses "no chromosome chr7" giloop-loops map.cool -o loops.bedpe --chrom chr7
refuses "also named" giloop-loops map.cool -o ./map.cool
refuses "cannot write absent/model" giloop-train -o absent/model --labels truth.bedpe map.cool
refuses "cannot learn without labels" giloop-train -o model --target ctcf map.cool
refuses "has no --labels" giloop-train -o model --task domains map.cool
refuses "also named" giloop-loops map.cool::/ -o map.cool
refuses "also named" giloop-loops map.cool -o new.bedpe --pixels ./new.bedpe
refuses "chrom is given twice" giloop-loops map.cool -o new.bedpe --chrom chr1 --chrom chr2
refuses "labels is given twice" giloop-train -o model map.cool --labels truth.bedpe --labels loops.bedpe
refuses "output needs FILE" giloop-loops map.cool -o --quiet
refuses "output needs FILE" giloop-loops map.cool -o ""
refuses "/dev/stdout" giloop-loops map.cool -o -
refuses "preset cannot change" giloop-train -o model --from bundled --preset paper --labels truth.bedpe map.cool
refuses "no stage" giloop-train -o model --log loops.bedpe --stage wrong --labels truth.bedpe map.cool
refuses "plain text" giloop-train -o model --log log.gz --labels truth.bedpe map.cool
cp map.cool other.cool
refuses "another kind of file" giloop-loops -o other.cool map.cool
cmp map.cool other.cool
giloop-simulate -o other.cool --chrom-sizes sizes --contacts 4M --replicate 2
giloop-loops map.cool other.cool -o sum.bedpe --motifs hits.bed
contacts() { awk '!/^#/ {sum += $12} END {print int(sum)}' "$1"; }
(($(contacts sum.bedpe) > $(contacts loops.bedpe) * 3 / 2))
cmp loops.bedpe before.bedpe
[[ ! -e new.bedpe ]]
giloop-loops map.cool -o chr1 --chrom chr1 --motifs hits.bed
cmp chr1 loops.bedpe
refuses "BEDPE of loops" giloop-evaluate --task domains loops.bedpe truth.bedpe
