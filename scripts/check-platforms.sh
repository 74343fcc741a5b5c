#!/usr/bin/env bash
# Builds oddsmith for ARM Linux and for Windows, runs the shipped experiments under qemu-user and
# Wine, and compares every CSV file with this machine's. Arguments choose among: arm, windows.
#
# It is for x86-64 Debian, with the packages qemu-user, gcc-aarch64-linux-gnu,
# libc6-dev-arm64-cross, gcc-mingw-w64-x86-64 and wine. It needs each target's standard library,
# from `rustup target add`, or else RUST_SRC, which names the `rustlib/src` folder of a `rust-src`
# of this compiler's version.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
work=$CARGO_TARGET_DIR/platforms
mkdir -p "$work"

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8

build() {
    local target=$1 toolchain=$work/toolchain
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        cargo build --locked --release --target "$target"
        return
    fi
    : "${RUST_SRC:?run \`rustup target add $target\`, or set RUST_SRC}"
    # The sources must lie inside the toolchain, which is not ours to change.
    if [[ ! -d $toolchain ]]; then
        cp -r "$(rustc --print sysroot)" "$toolchain"
        cp -rT "$RUST_SRC" "$toolchain/lib/rustlib/src"
    fi
    local -x RUSTC=$toolchain/bin/rustc RUSTC_BOOTSTRAP=1
    if [[ $target == *windows* ]]; then
        # Every program starts with these two, which -Zbuild-std doesn't make.
        local folder=$work/startup
        mkdir -p "$folder"
        for part in rsbegin rsend; do
            "$RUSTC" --target "$target" --emit obj -o "$folder/$part.o" \
                "$RUST_SRC/rust/library/rtstartup/$part.rs"
        done
        local -x CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-L $folder"
    fi
    "$toolchain/bin/cargo" build --locked --release --target "$target" -Zbuild-std
}

# Wine 8 lacks the library that Rust takes its random seeds from.
add_process_prng() {
    x86_64-w64-mingw32-gcc -shared -x c - -o "$1/bcryptprimitives.dll" -ladvapi32 <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
END
}

# Takes the platform's name, and the command that starts oddsmith there.
run_experiments() {
    local out=$work/$1
    shift
    rm -rf "$out" && mkdir "$out" && cp -r experiments "$out"
    (
        cd "$out"
        for spec in experiments/*.toml; do
            # Under an emulator the full searches would take hours.
            trials=$(if grep -q '"smart"' "$spec"; then echo --trials=400; fi)
            "$@" run "$spec" --quiet ${trials:+"$trials"}
        done
        "$@" rate experiments/ratings/marsh-ru.toml --quiet
        # This replaces a report.
        "$@" run experiments/pool-table.toml --quiet
    )
    (cd "$out/reports" && find . -name '*.csv' -print0 | sort -z | xargs -0 sha256sum) >"$out.sums"
}

cargo build --locked --release
run_experiments native "$CARGO_TARGET_DIR/release/oddsmith"

[[ $# != 0 ]] || set -- arm windows
for platform; do
    case $platform in
    arm)
        build aarch64-unknown-linux-gnu
        run_experiments arm qemu-aarch64 -L /usr/aarch64-linux-gnu \
            "$CARGO_TARGET_DIR/aarch64-unknown-linux-gnu/release/oddsmith"
        ;;
    windows)
        build x86_64-pc-windows-gnu
        add_process_prng "$CARGO_TARGET_DIR/x86_64-pc-windows-gnu/release"
        run_experiments windows wine "$CARGO_TARGET_DIR/x86_64-pc-windows-gnu/release/oddsmith.exe"
        ;;
    *)
        echo "There is no platform \`$platform\`: choose arm or windows." >&2
        exit 2
        ;;
    esac
    diff "$work/native.sums" "$work/$platform.sums"
    echo "On $platform, all $(wc -l <"$work/native.sums") CSV files equal this machine's."
done
