#!/usr/bin/env bash
# Prints every figure of docs/speed.md. Arguments name the sections to run:
# rolling, rivals, formulas, fights, rare-rules, solving, smart, rating, scaling, sweeps, command.
# The rivals, formulas and fights need Python 3.12 or later, which PYTHON can name. BASELINE can give
# the whole path of another build of oddsmith, to compare `weigh`, `rate` and smart tactics with.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $# == 0 || " $* " =~ \ (rivals|formulas|fights)\  ]]; then
  "${PYTHON:-python3}" -m venv --clear target/python-rivals
  target/python-rivals/bin/pip install --quiet --requirement benches/python/requirements.txt
  export PYTHON="$PWD/target/python-rivals/bin/python"
fi

# The flags reach the benchmark alone: the plain loops are built whole and for this processor,
# and oddsmith as any user would build it.
built=$(cargo rustc --release --bench compare --message-format json-render-diagnostics \
  -- -C target-cpu=native -C codegen-units=1)
"$(grep -o '"executable":"[^"]*compare[^"]*"' <<<"$built" | cut -d '"' -f 4)" "$@"
