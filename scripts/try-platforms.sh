#!/usr/bin/env bash
# `scripts/try-platforms.sh [PLATFORM...]` tries gambado for other systems, on Debian with micromamba:
#
#   arm      runs the core's tests for 64-bit ARM Linux under qemu-user; TESTS filters them
#   windows  type-checks the command and its libraries for 64-bit Windows
#   macos    the same for macOS on ARM
#
# It takes some minutes, and installs the packages that it needs. Without a platform it tries all.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${CARGO_TARGET_DIR:-$PWD/target}/platforms
export CARGO_TARGET_DIR=$build

# Puts a Rust of version $1 with the library for target $2 on the PATH.
use_rust() {
    [ -d "$build/rust-$2" ] || micromamba create --yes --quiet --prefix "$build/rust-$2" \
        --override-channels --channel conda-forge "rust=$1" "rust-std-$2=$1" > /dev/null
    PATH=$build/rust-$2/bin:$PATH
}

arm() {
    .ci/need qemu-aarch64 qemu-user
    .ci/need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    # conda-forge has no later library for this target, and `cold_path` is stable only from 1.95.
    use_rust 1.94 aarch64-unknown-linux-gnu
    export RUSTC_BOOTSTRAP=1 RUSTFLAGS='-Zcrate-attr=feature(cold_path)'
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
        cargo test --package gambado-core --lib --locked --ignore-rust-version \
        --target aarch64-unknown-linux-gnu -- ${TESTS:-}
}

# Nothing is linked, so SQLite and zstd need no C compiler for the target: empty libraries will do.
type_check() {
    use_rust 1.96 "$1"
    cat > "$build/empty-ar" <<'END'
#!/bin/sh
for word; do case $word in *.a | *.lib) echo '!<arch>' > "${word#-out:}" ;; esac; done
END
    chmod +x "$build/empty-ar"
    env "CC_${1//-/_}=true" "AR_${1//-/_}=$build/empty-ar" SDKROOT=/ \
        cargo check --package gambado --locked --target "$1"
}

windows() { type_check x86_64-pc-windows-msvc; }
macos() { type_check aarch64-apple-darwin; }

[ $# != 0 ] || set -- arm windows macos
for platform; do
    case $platform in
        arm | windows | macos) echo "== $platform" && ("$platform") ;;
        *) echo "unknown platform \`$platform\`; choose from arm, windows, macos" >&2 && exit 2 ;;
    esac
done
