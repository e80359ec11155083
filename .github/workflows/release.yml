# A tag such as v0.5.0 builds the program for each platform, tries it, and drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, program: fuego }
          - { os: macos-latest, target: aarch64-apple-darwin, program: fuego }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: fuego.exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          cargo +stable build --locked --profile dist -p fuego --target "$TARGET"
          mkdir -p "stage/fuego-$TARGET"
          cp -r "target/$TARGET/dist/$PROGRAM" README.md LICENSE-MIT LICENSE-APACHE docs reports "stage/fuego-$TARGET"
      - name: Play every built-in
        run: |
          for file in crates/fuego-scenario/library/scenarios/*.toml; do
            "stage/fuego-$TARGET/$PROGRAM" run "$(basename "$file" .toml)" --games 64
          done
      - name: Archive
        working-directory: stage
        run: |
          if [[ "$RUNNER_OS" == Windows ]]; then
            7z a "fuego-$TARGET.zip" "fuego-$TARGET"
          else
            tar czf "fuego-$TARGET.tar.gz" "fuego-$TARGET"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            stage/*.zip
            stage/*.tar.gz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum fuego-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes fuego-* SHA256SUMS
