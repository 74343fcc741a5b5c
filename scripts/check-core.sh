#!/usr/bin/env bash
# Lints the crate as it is built for the browser, with warnings denied.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/wasm-toolchain.sh
cargo clippy --locked --lib --no-default-features --target "$target" -- -D warnings
