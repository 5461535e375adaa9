#!/usr/bin/env bash
# A sweep in shards under GNU parallel, merged to stdout:
#
#   scripts/parallel.sh 16 shards --for n=1..1000 -- walk --piece '1,{n}' --moves 1e10
#
# Run it again after a kill, and each shard goes on where it stopped. GNU parallel takes its own
# options from $PARALLEL: `PARALLEL='--sshloginfile hosts --workdir .'` spreads the shards over
# machines that share this folder. $GAMBADO names the binary if it is not on the PATH.
set -euo pipefail

if [ $# -lt 3 ] || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: parallel.sh SHARDS FOLDER --for ... -- COMMAND" >&2
    exit 2
fi
shards=$1 folder=$2 gambado=${GAMBADO:-gambado}
shift 2

mkdir -p -- "$folder"
files=()
for ((i = 0; i < shards; i++)); do
    files+=("$folder/$i.jsonl")
done

# Whole command lines go in on stdin, where parallel leaves a sweep's braces alone. A shard with a
# failed case exits with 1 though it is finished, so it is `merge` that judges them.
for i in "${!files[@]}"; do
    printf '%q ' "$gambado" sweep --shard "$i/$shards" --out "${files[i]}" --jobs 1 "$@"
    echo
done | PARALLEL_SHELL=$BASH parallel || true

exec "$gambado" merge -- "${files[@]}"
