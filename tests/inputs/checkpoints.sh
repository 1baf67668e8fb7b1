#!/usr/bin/env bash
# checkpoints.sh FOLDER: the programs in FOLDER resume the checkpoints that version 0.1.0 wrote after one epoch of these
# commands. Never save those files again.
set -euo pipefail
stored=$(realpath "$(dirname "$0")/version1")
source "$(dirname "$0")/../support/planted.sh"
source "$(dirname "$0")/../support/programs.sh"

write_planted_map map.bg2
echo chr1 1000000 1010000 chr1 1300000 1310000 >loops
echo chr1 700000 1800000 >domains
for task in loops domains; do
    cp "$stored/$task.checkpoint" .
    giloop-train map.bg2 --task $task --labels $task --from "$stored/compact-$task.giloop" --validation none \
        --epochs 2 --epoch-steps 60 --batch 1 --checkpoint $task.checkpoint -o $task.giloop 2>&1 | tee log
    grep -q 'resuming stage .* after epoch 1' log
done
