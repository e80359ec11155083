#!/usr/bin/env bash
# Regenerates reports/ from experiments/studies/. With --resume, it plays only the cells that are new or changed.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z "${FUEGO:-}" ]]; then
    cargo build --release --locked -p fuego
    FUEGO=target/release/fuego
fi

# A claim that no longer holds fails the script, but not before every report is written.
status=0
for study in experiments/studies/*.toml; do
    "$FUEGO" study "$study" "$@" || status=$?
    ((status <= 1)) || break
done
exit "$status"
