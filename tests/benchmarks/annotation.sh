#!/usr/bin/env bash
# annotation.sh SHARED: the table of doc/evaluation.md. Run it in the work folder of accuracy.py, which holds Peakachu's
# calls. Results are for reporting only: nothing may be chosen by them.
set -euo pipefail
data=$1/data

figure() {
    awk -v name="$1" -v format="$2" -v scale="${3:-1}" '$1 == name {printf " " format " |", $2 * scale}' <<<"$figures"
}

# row CALLER LOOPS [flags]
row() {
    printf '| %s | %s |' "$title" "$1"
    annotate=(giloop-annotate "${@:2}" --top "$count" --resolution "$size"
        --motifs "$data/genome/${sample#*.}.ctcf-motifs.bed.gz" --peaks "$data/genome/$sample.ctcf-peaks.bed.gz")
    figures=$("${annotate[@]}")
    figure loops %d && figure convergent %.0f%% 100
    figures=$("${annotate[@]}" --motif-choice inward)
    figure convergent %.0f%% 100 && figure peak_at_both %.0f%% 100 && figure enrichment %.1f
    hiccups=$data/loops/test/$sample.hiccups.txt.gz
    if [[ -f $hiccups && $# = 2 ]]; then
        figures=$(giloop-evaluate --task match "$2" "$hiccups" --top "$count" --resolution "$size" --min-distance 60k)
        figure recall %.0f%% 100
    else
        printf ' |'
    fi
    echo
}

# compare TITLE SAMPLE BIN_SIZE MAP. Peakachu starts at 60 kb, and so do we.
compare() {
    title=$1 sample=$2 size=$3
    peakachu=peakachu.$sample.$size.loops
    count=$(wc -l <"$peakachu")
    call=(giloop-loops "$data/maps/test/$4" --quiet --chrom chr22 --resolution "$size" --target ctcf
        --min-distance 60k --threshold 0.05)
    "${call[@]}" -o alone.bedpe
    "${call[@]}" -o motifs.bedpe --motifs "$data/genome/${sample#*.}.ctcf-motifs.bed.gz"
    row Peakachu "$peakachu"
    row "libgiloop, map alone" alone.bedpe
    row "libgiloop, motifs" motifs.bedpe
    row "only Peakachu" "$peakachu" --without alone.bedpe
    row "only libgiloop, map alone" alone.bedpe --without "$peakachu"
}

echo '| Map | Calls | Loops | Convergent | Convergent, inward | Peaks at both anchors | CTCF enrichment | HiCCUPS recovered |'
echo '|---|---|---|---|---|---|---|---|'
compare "GM12878 10 kb" GM12878.hg19 10000 GM12878.hg19.chr22.10kb.cool
count=1M
row "HiCCUPS at full depth" "$data/loops/test/$sample.hiccups.txt.gz" --chrom chr22 --min-distance 60k
row "CTCF ChIA-PET" "$data/loops/test/$sample.ctcf.bedpe.gz" --chrom chr22 --min-distance 60k --max-distance 2M
compare "K562 10 kb" K562.hg38 10000 K562.hg38.chr22.5kb.txt.gz
compare "K562 5 kb" K562.hg38 5000 K562.hg38.chr22.5kb.txt.gz
compare "GM12878 25 kb" GM12878.hg19 25000 GM12878.hg19.chr22.25kb.txt.gz
