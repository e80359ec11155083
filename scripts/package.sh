#!/usr/bin/env bash
# Builds the program with full optimisation, tries it, and packs it with its manual in target/package.
set -euo pipefail
cd "$(dirname "$0")/.."

name="fuego-$(rustc --print host-tuple)"
ending=$([[ $name == *windows* ]] && echo .exe || true)
cargo build --locked --profile dist -p fuego
rm -rf target/package
mkdir -p "target/package/$name"
cp "target/dist/fuego$ending" "target/package/$name"
# Only what is committed, since a study leaves its working files in reports.
git archive HEAD README.md LICENSE-MIT LICENSE-APACHE docs reports | tar -x -C "target/package/$name"

cd target/package
for file in ../../crates/fuego-scenario/library/scenarios/*.toml; do
    "$name/fuego$ending" run "$(basename "$file" .toml)" --games 64 >/dev/null
done
if [[ -n $ending ]]; then 7z a "$name.zip" "$name"; else tar czf "$name.tar.gz" "$name"; fi
