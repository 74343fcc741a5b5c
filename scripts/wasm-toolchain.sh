# Sourced by the scripts that build for the browser. It leaves a cargo on PATH that can.
#
# It adds the target by rustup. Where rustup can't, it takes a compiler and the target from
# conda-forge by micromamba, and keeps them in the target folder.
# shellcheck shell=bash

target=wasm32-unknown-unknown
conda_version=1.96.0
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
conda_rust=$CARGO_TARGET_DIR/conda-rust-$conda_version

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
