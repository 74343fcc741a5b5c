#!/usr/bin/env bash
# Makes dist/oddsmith.html: the whole studio in one file.
#
# It needs Rust by rustup, and Node.js 20 or later with npm. It fetches the rest: Rust's
# WebAssembly target, the page's npm packages, and wasm-bindgen, which it keeps in the target folder.
set -euo pipefail
cd "$(dirname "$0")/.."

for program in cargo node npm; do
    command -v $program >/dev/null || {
        echo "There is no $program. The page needs Rust by rustup, and Node.js with npm." >&2
        exit 1
    }
done
[[ -d node_modules ]] || npm ci --no-audit --no-fund
source scripts/wasm-toolchain.sh

# Its program must be of the very version that the crate is built with.
version=$(cargo pkgid --locked wasm-bindgen)
version=${version##*@}
tools=$CARGO_TARGET_DIR/tools
PATH=$tools/bin:$PATH
if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
    cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --debug \
        --root "$tools" --target-dir "$tools/build"
fi

flags=(
    -C target-feature=+simd128
    # Fused loops are added to the table as they are made.
    -C link-arg=--growable-table
    # The native program's stack, and the most memory that one worker may take.
    -C link-arg=-zstack-size=$((8 << 20)) -C link-arg=--max-memory=$((2 << 30))
    # A panic's message would else name the builder's own folders.
    "--remap-path-prefix=$PWD=." "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
)
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") cargo rustc --locked --lib \
    --crate-type cdylib --no-default-features --profile page --target "$target"

bound=$CARGO_TARGET_DIR/$target/page/bound
wasm-bindgen "$CARGO_TARGET_DIR/$target/page/oddsmith.wasm" --out-dir "$bound" --target web \
    --no-typescript --omit-default-module-path --remove-producers-section
node page/standalone/build.js "$bound"
