#!/usr/bin/env bash
# programs.sh FOLDER: the study that needs no data, run small.
set -euo pipefail
study=$(cd "$(dirname "$0")/../../examples/studies" && pwd)/mixed-depth
source "$(dirname "$0")/../support/programs.sh"

"$study" "a folder" 2 4 8 >table
[[ $(cut -d '|' -f 2 table | tr -d '\n') == " Trained on --- Deep  Shallow  Mixed " ]]

# The last figure is that of the last model, by the plain commands.
cd "a folder"
giloop-loops --quiet test.cool --model Mixed.giloop --thin 0.02 --seed 2 --max-distance 950k -o calls --pixels pixels
area=$(giloop-evaluate pixels test.bedpe --min-distance 60k --max-distance 950k | sed -n 's/^pr_auc\t//p')
[[ $(tail -n 1 mixed-depth.tsv) == $'Mixed\tTested at 2%\t'"$area" ]]
cmp -s Deep.giloop Mixed.giloop && exit 1
cd ..

# 0.1, 0.2 and 0.6 have a mean of 0.3 and a standard deviation of the root of 0.07.
printf 'a\tx\t%s\n' 0.1 0.2 0.6 >known.tsv
printf 'a\ty\t0.25\n' >>known.tsv
table=$(figures=known.tsv bash -c 'source "$1" && tabulate Map' - "${study%/*}/common.sh")
[[ $table == $'| Map | x | y |\n|---|---|---|\n| a | 0.300 ± 0.265 | 0.250 |' ]]

refuses "epoch.steps" "$study" wrong 1 many 4
