#!/usr/bin/env bash
# `scripts/build-site.sh FOLDER` writes the explorer as a static site, and as the one file gambado.html.
# It needs Node.js, and Rust for WebAssembly, which it gets from rustup or else from conda-forge.
set -euo pipefail

if [ $# != 1 ] || [[ $1 = -* ]]; then
    echo "usage: scripts/build-site.sh FOLDER" >&2
    exit 2
fi
mkdir -p "$1"
folder=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
target=wasm32-unknown-unknown
build=${CARGO_TARGET_DIR:-$PWD/target}/site

fail() {
    echo "build-site.sh: $1" >&2
    exit 1
}
has_target() { [ -d "$(rustc --print target-libdir --target $target 2> /dev/null)" ]; }

command -v npm > /dev/null || fail "npm is missing; install Node.js 20 or later"
if ! has_target && [ ! -d "$build/rust/lib/rustlib/$target" ]; then
    if ! rustup target add $target 2> /dev/null; then
        command -v micromamba > /dev/null ||
            fail "Rust has no $target; run \`rustup target add $target\`, or install micromamba"
        echo "rustup cannot add $target, so Rust is installed from conda-forge in $build/rust." >&2
        micromamba create --yes --quiet --prefix "$build/rust" --override-channels \
            --channel conda-forge rust=1.96 rust-std-$target > /dev/null
    fi
fi
has_target || PATH=$build/rust/bin:$PATH

# Flags for this machine's processor would not suit WebAssembly, so these replace any others.
RUSTFLAGS="-C target-feature=+simd128" cargo rustc --package gambado-wasm --release --locked \
    --target $target --target-dir "$build" --crate-type cdylib -- -C strip=symbols

cd crates/explorer
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --ignore-scripts
node site/build.js "$(cd ../.. && cd "$build" && pwd)/$target/release/gambado_wasm.wasm" "$folder"
echo "The site is in $folder. Its gambado.html also works by itself."
