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

if [[ $(parallel --version 2>/dev/null </dev/null) != "GNU parallel"* ]]; then
    echo "error: this needs GNU parallel, which the \`parallel\` on the PATH is not" >&2
    exit 1
fi

# What to print is for the merge to say, since a shard has only some of the cases.
sweep=() report=()
while [ $# -gt 0 ]; do
    case $1 in
        --show | --columns | --tally | --records | --format | --terms | --from | --offset | \
            --plot | --plot-scale | --title | -o | --output | --size | --colors | --background)
            report+=("${@:1:2}")
            shift
            ;;
        --show=* | --columns=* | --tally=* | --records=* | --format=* | --terms=* | --from=* | \
            --offset=* | --plot=* | --plot-scale=* | --title=* | --output=* | --size=* | \
            --colors=* | --background=* | --json | --all | --keep-capped)
            report+=("$1")
            ;;
        *) sweep+=("$1") ;;
    esac
    shift || break
done

mkdir -p -- "$folder"
files=()
for ((i = 0; i < shards; i++)); do
    files+=("$folder/$i.jsonl")
done

# Whole command lines go in on stdin, where parallel leaves a sweep's braces alone. A shard with a
# failed case exits with 1 though it is finished, so it is `merge` that judges them.
for i in "${!files[@]}"; do
    printf '%q ' "$gambado" sweep --shard "$i/$shards" --out "${files[i]}" --jobs 1 "${sweep[@]}"
    echo
done | PARALLEL_SHELL=$BASH parallel --termseq TERM,30000,KILL,25 &

# A signal is passed on, and the shards have 30 seconds to stop in good order.
trap 'kill -TERM $! 2>/dev/null; wait; exit 143' TERM HUP
trap 'kill -TERM $! 2>/dev/null; wait; exit 130' INT
wait $! || true

exec "$gambado" merge ${report[@]+"${report[@]}"} -- "${files[@]}"
