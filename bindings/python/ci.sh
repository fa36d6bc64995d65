#!/usr/bin/env bash
# Installs the Python package into an environment of its own, and checks it and all the project's Python.
set -euo pipefail
cd "$(dirname "$0")/../.."

environment="${CARGO_TARGET_DIR:-$PWD/target}/venv"
[ -x "$environment/bin/pip" ] || python3 -m venv "$environment"
export PATH="$environment/bin:$PATH"
python -m pip install --quiet distributed maturin mypy networkx numpy pandas 'pytest>=9' ruff scipy

cargo clippy --locked -p fliptile-python -- -D warnings
ruff check .
ruff format --check benches bindings/python scripts
MATURIN_PEP517_ARGS="--profile dev" python -m pip install --quiet --no-build-isolation --no-deps --force-reinstall .
# The tests compare this package with the program, and with the npm package, which web/ci.sh builds.
cargo build --locked
python -m pytest --quiet
python -m mypy
python -m mypy.stubtest fliptile._native
