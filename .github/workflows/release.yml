# Builds the downloads on each platform and tries them. For a tag, it gathers them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, parts: archive wheel npm page }
          - { os: ubuntu-24.04-arm, parts: archive wheel }
          - { os: macos-15, parts: archive wheel }
          - { os: macos-15-intel, parts: archive wheel }
          - { os: windows-2025, parts: archive wheel }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - run: cargo xtask dist ${{ matrix.parts }}
      - run: scripts/check-dist ${{ matrix.parts }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/slidewise*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum slidewise* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" slidewise* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
