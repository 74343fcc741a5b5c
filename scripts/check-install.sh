#!/usr/bin/env bash
# Installs oddsmith as a stranger would, outside the checkout, and runs a first spec with it:
# once from the packaged crate and once from the git repository. Both see only what is committed.
set -euo pipefail

repo=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The two installs share their compiled dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/target}

first_run() {
    local root=$work/$1
    mkdir "$root/my game"
    (
        cd "$root/my game"
        "$root/bin/oddsmith" new encounter > x.toml
        "$root/bin/oddsmith" run x.toml
        for file in summary.csv report.html run.json; do
            test -s "reports/x/$file" || { echo "$1: there is no $file" >&2; exit 1; }
        done
        compgen -G 'reports/x/*.png' > /dev/null || { echo "$1: there is no chart" >&2; exit 1; }
    )
    echo "The install $1 works."
}

git clone --quiet "$repo" "$work/clone"
cd "$work/clone"
# The install that follows is the check that the package builds.
cargo package --locked --no-verify
id=$(cargo pkgid)
crate=oddsmith-${id##*[#@]}

cd "$work"
tar -xzf "$CARGO_TARGET_DIR/package/$crate.crate"
cargo install --locked --path "$crate" --root "$work/from-crate"
first_run from-crate

cargo install --locked --git "file://$work/clone" --root "$work/from-git"
first_run from-git
