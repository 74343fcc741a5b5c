#!/usr/bin/env bash
# Makes a release's archive in dist/: the program for one Rust target, by default this machine's,
# with the licence notices that must go with it. It needs Rust and Node.js, and on Windows 7-Zip.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:-$(rustc --print host-tuple)}
name=oddsmith-$target
ending=$([[ $target != *windows* ]] || echo .exe)

# Windows would else need Visual C++'s library to be installed.
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="-C target-feature=+crt-static"
cargo build --locked --profile dist --target "$target"

rm -rf "dist/$name" && mkdir -p "dist/$name"
cp "${CARGO_TARGET_DIR:-target}/$target/dist/oddsmith$ending" README.md README.ru.md "dist/$name"
node scripts/notices.js "$target" >"dist/$name/licences.txt"
cd dist
if [[ $ending ]]; then 7z a "$name.zip" "$name"; else tar -czf "$name.tar.gz" "$name"; fi
rm -r "$name"
