#!/usr/bin/env bash
# `fuzz/run.sh SECONDS [TARGET...]` fuzzes each parser for that long. It needs a C++ compiler.
# An input that fails is kept in fuzz/target/TARGET-*; turn it into a test.
set -euo pipefail
cd "$(dirname "$0")"
seconds=$1
shift
[ $# -gt 0 ] || set -- counts pieces expressions rules sweeps bfiles lists saved certificates urls

host=$(rustc --print host-tuple)
coverage=(level=3 inline-8bit-counters pc-table trace-compares)
RUSTFLAGS="-Cpasses=sancov-module ${coverage[*]/#/-Cllvm-args=-sanitizer-coverage-}" \
    cargo build --target "$host"

status=0
for target; do
    mkdir -p "target/corpus/$target"
    GAMBADO_FUZZ=$target "target/$host/debug/gambado-fuzz" "target/corpus/$target" -dict=words.dict \
        -max_total_time="$seconds" -max_len=300 -timeout=20 -artifact_prefix="target/$target-" || status=1
done
exit $status
