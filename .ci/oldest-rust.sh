#!/usr/bin/env bash
# Checks the whole workspace, as it is locked, with the oldest Rust that it claims.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/fliptile/rust-$version

if [ ! -x "$toolchain/bin/cargo" ]; then
    if rustup toolchain install "$version" --profile minimal --no-self-update; then
        toolchain=$(rustc "+$version" --print sysroot)
    else
        micromamba create -y -p "$toolchain" -c conda-forge "rust=$version"
    fi
fi
PATH=$toolchain/bin:$PATH cargo check --locked --workspace --all-targets --all-features
