#!/usr/bin/env bash
#SBATCH --job-name=gambado
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#
# One shard of a sweep, as one task of a Slurm job array:
#
#   sbatch --array=0-15 --cpus-per-task=8 --time=4:00:00 scripts/slurm-array.sh 16 shards \
#       --for n=1..1000 -- walk --piece '1,{n}' --moves 1e10
#   gambado merge shards/*.jsonl
#
# A task that is submitted again goes on where it stopped. The count of shards is an argument, and
# not the size of the array, so that `--array=3,7` repeats just those two.
# $GAMBADO names the binary if it is not on the PATH.
set -euo pipefail

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=0-LAST slurm-array.sh SHARDS FOLDER --for ... -- COMMAND" >&2
    exit 2
fi
shards=$1 folder=$2
shift 2

mkdir -p -- "$folder"
exec "${GAMBADO:-gambado}" sweep --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --out "$folder/$SLURM_ARRAY_TASK_ID.jsonl" --jobs "${SLURM_CPUS_ON_NODE:-1}" "$@"
