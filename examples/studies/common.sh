# Sourced by each study. Programs come from PATH, or else from build/. THREADS limits their threads.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
built=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/build/examples
PATH=$PATH:$built:$built/studies

# Prints the study's opening comment.
usage() {
    sed -n '2,/^[^#]/s/^# //p' "$0" >&2
    exit 2
}

# start WORK: makes the folder, and forgets the figures and messages of an earlier run.
start() {
    work=$1
    figures=$work/${0##*/}.tsv messages=$work/${0##*/}.messages
    mkdir -p "$work"
    : >"$figures"
    : >"$messages"
}

# run PROGRAM ARGUMENT...: its warnings are kept, and its error is shown.
run() {
    "giloop-$1" --quiet --threads "${THREADS:-0}" "${@:2}" 2>>"$messages" || { tail -n 1 "$messages" >&2 && false; }
}

# record ROW COLUMN FIGURE: keeps one of the figures on standard input for the table.
record() {
    awk -v OFS='\t' -v row="$1" -v column="$2" -v name="$3" '$1 == name {print row, column, $2}' >>"$figures"
}

# score PIXELS ROW COLUMN LABELS MAP [FLAG]...: predicts into PIXELS, and records the PR-AUC. The array `judged` limits
# both steps.
judged=()
score() {
    run loops --target ctcf "${@:5}" "${judged[@]}" -o "$work/loops.bedpe" --pixels "$1"
    run evaluate "$1" "$4" --min-distance 60k "${judged[@]}" | record "$2" "$3" pr_auc
}

# Sets `training_maps` to the flags of the 10 kb GM12878 maps of train/, with chr1 held out.
choose_training_maps() {
    local maps=$1/maps/train/GM12878.hg19
    training_maps=(--motifs "$1/genome/hg19.ctcf-motifs.bed.gz" --validation chr1
        "$maps.chr10.a.10kb.txt.gz" --chrom chr10 --measured "$maps.chr10.a.regions.bed"
        "$maps.chr10.b.10kb.txt.gz" --chrom chr10 --measured "$maps.chr10.b.regions.bed"
        "$maps.chr17.10kb.txt.gz" --chrom chr17
        "$maps.chr1.10kb.txt.gz" --chrom chr1 --measured "$maps.chr1.regions.bed")
}

# tabulate HEADING: the recorded figures in Markdown. Repeats give their mean and standard deviation.
tabulate() {
    awk -F '\t' -v heading="$1" '
        !($1 in has_row) {has_row[$1]; rows[++row_count] = $1}
        !($2 in has_column) {has_column[$2]; columns[++column_count] = $2}
        {count[$1, $2]++; sum[$1, $2] += $3; squares[$1, $2] += $3 ^ 2}
        function cell(key,    n, variance) {
            n = count[key]
            if (n == 1) return sprintf("%.3f", sum[key])
            variance = (squares[key] - sum[key] ^ 2 / n) / (n - 1)
            return sprintf("%.3f ± %.3f", sum[key] / n, sqrt(variance > 0 ? variance : 0))
        }
        END {
            printf "| %s |", heading
            for (c = 1; c <= column_count; c++) {printf " %s |", columns[c]; rule = rule "---|"}
            print "\n|---|" rule
            for (r = 1; r <= row_count; r++) {
                printf "| %s |", rows[r]
                for (c = 1; c <= column_count; c++) printf " %s |", cell(rows[r] SUBSEP columns[c])
                print ""
            }
        }' "$figures"
}
