#!/usr/bin/env bash
# Checks that the crate builds for WebAssembly without its native host, and with no warnings.
#
# It adds the target by rustup. Where rustup can't, it takes a compiler and the target from
# conda-forge by micromamba, and keeps them in the target folder.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
conda_version=1.96.0
conda_rust=${CARGO_TARGET_DIR:-$PWD/target}/conda-rust-$conda_version

if [[ ! -d $(rustc --print target-libdir --target $target) ]] && ! rustup target add $target; then
    if [[ ! -d $conda_rust/lib/rustlib/$target ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Install Rust's $target target, or micromamba, and run this again." >&2
            exit 1
        fi
        micromamba create --quiet --yes --prefix "$conda_rust" --channel conda-forge \
            "rust=$conda_version" "rust-std-$target=$conda_version"
    fi
    # Another compiler's artefacts would replace those of the usual one.
    export PATH=$conda_rust/bin:$PATH CARGO_TARGET_DIR=$conda_rust/target
fi

# Only this crate gets the flag.
cargo rustc --locked --lib --no-default-features --target $target -- -D warnings
