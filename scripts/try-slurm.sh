#!/usr/bin/env bash
# Tries slurm-array.sh on a real Slurm of one node, and compares the merged shards with a plain sweep.
#
#   sudo apt-get install --no-install-recommends slurm-wlm munge iproute2
#   sudo GAMBADO=target/release/gambado scripts/try-slurm.sh
#
# The daemons get a temporary folder, a network with nothing but loopback, and a tree of processes
# that ends with this script. They touch no Slurm or munge that the machine already runs.
set -euo pipefail

if [ -z "${TRY_SLURM_INSIDE:-}" ]; then
    for command in munged mungekey slurmctld slurmd sbatch ip unshare "${GAMBADO:-gambado}"; do
        command -v "$command" >/dev/null || { echo "\`$command\` is missing; see the top of $0" >&2; exit 1; }
    done
    [ "$(id -u)" = 0 ] || { echo "slurmd needs root; run this under sudo" >&2; exit 1; }
    TRY_SLURM_INSIDE=1 exec unshare --net --uts --pid --mount-proc --kill-child "$BASH" "$0"
fi

GAMBADO=$(realpath "$(command -v "${GAMBADO:-gambado}")")
array=$(realpath "$(dirname "$0")/slurm-array.sh")
work=$(mktemp -d)
unset "${!SLURM_@}" "${!SBATCH_@}"
export GAMBADO SLURM_CONF=$work/slurm.conf
daemons=()

finish() {
    local status=$?
    [ $status = 0 ] || tail -n 20 "$work"/*.log "$work"/*.out >&2 || true
    [ ${#daemons[@]} = 0 ] || kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
    exit $status
}
trap finish EXIT
trap 'exit 130' INT TERM

# Waits up to a minute for a command to succeed.
await() {
    for _ in $(seq 120); do
        "$@" && return
        sleep 0.5
    done
    echo "gave up waiting for: $*" >&2
    return 1
}

node_is_idle() { [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]; }

# Slurm resolves addresses only if the machine has one besides 127.0.0.1.
ip link set lo up
ip address add 127.0.0.2/8 dev lo
hostname localhost

cd "$work"
chmod 755 .
mkdir state spool
cat >slurm.conf <<CONF
ClusterName=gambado
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
CONF

mungekey --keyfile=munge.key
munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munged.pid" --seed-file="$work/munged.seed" >munged.log 2>&1 &
daemons+=($!)
await test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D >slurmd.log 2>&1 &
daemons+=($!)
await node_is_idle

sweep=(--for m=2..12 --for 'k=1..{m-1}' -- walk --piece '{k},{m}')
timeout 300 sbatch --wait --array=0-3 "$array" 4 shards "${sweep[@]}"
"$GAMBADO" merge shards/*.jsonl >merged.jsonl
"$GAMBADO" sweep "${sweep[@]}" >plain.jsonl
cmp merged.jsonl plain.jsonl
echo "Slurm ran 4 shards, and their $(wc -l <merged.jsonl) cases match a plain sweep."
