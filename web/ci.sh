#!/usr/bin/env bash
# Installs what the page and the npm package need, then checks, builds and tests them.
set -euo pipefail
cd "$(dirname "$0")"

target=wasm32-unknown-unknown
tools=${XDG_CACHE_HOME:-$HOME/.cache}/fliptile

if [ ! -d "$(rustc --print target-libdir --target $target)" ] && ! rustup target add $target; then
    if [ ! -x "$tools/rust/bin/cargo" ]; then
        micromamba create -y -p "$tools/rust" -c conda-forge rust=1.96.0 rust-std-$target=1.96.0
    fi
    PATH=$tools/rust/bin:$PATH
fi

# The program must be of the very version that the crate is locked to. It is kept between runs.
bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' ../Cargo.lock)
PATH=$tools/wasm-bindgen-$bindgen/bin:$PATH
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen" ]; then
    cargo install wasm-bindgen-cli --version "$bindgen" --debug --bin wasm-bindgen \
        --root "$tools/wasm-bindgen-$bindgen"
fi

if [ -z "${CHROMIUM:-}" ] && ! command -v chromium chromium-browser google-chrome >/dev/null; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -q
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends chromium
fi

npm --prefix ../bindings/js ci --no-audit --no-fund
npm ci --no-audit --no-fund

(cd ../bindings/js && cargo clippy --locked --lib --example page -- -D warnings)
npm test
npm --prefix ../bindings/js test
# After the build, which writes the engine's type declarations.
npm run lint
