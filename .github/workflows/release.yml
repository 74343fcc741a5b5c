# On a tag such as v0.3.0: attaches the programs and the page to its release, and publishes the page.
# In the repository's settings, Pages must be built by GitHub Actions, and the github-pages
# environment must allow these tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  program:
    strategy:
      matrix:
        include:
          # The oldest runners, since a program needs the C library that it was built with.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.target }}
      - run: scripts/build-program.sh ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.target }}
          path: dist/oddsmith-*.*

  page:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/build-page.sh
      - uses: actions/upload-artifact@v4
        with:
          name: download-page
          path: dist/oddsmith.html
      - run: |
          mkdir site
          cp dist/oddsmith.html site/index.html
          cp dist/oddsmith.html site/
      - uses: actions/upload-pages-artifact@v4
        with: { path: site }

  attach:
    needs: [test, program, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { pattern: download-*, path: downloads, merge-multiple: true }
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag \
            --notes "oddsmith.html is the whole studio, and needs nothing installed. CHANGELOG.md says what is new."
          gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  publish:
    needs: attach
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
