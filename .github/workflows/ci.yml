name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install git
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - name: Build, test and lint
        run: git config --global --add safe.directory "$PWD" && .ci/run
      - name: Package
        run: installer/package
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/signalbox_*.deb

  test-sanitized:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        preset: [asan, tsan]
    steps:
      - uses: actions/checkout@v4
      - name: Install packages
        run: installer/install-packages build
      - name: Build
        run: cmake --preset ${{ matrix.preset }} && cmake --build --preset ${{ matrix.preset }}
      - name: Test
        run: ctest --preset ${{ matrix.preset }}

  test-package:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - name: Install the package
        run: apt-get update && apt-get install -y ./signalbox_*.deb
      - name: Smoke test
        run: QT_QPA_PLATFORM=offscreen signalbox --demo --screenshot demo.png

  upload-release:
    if: github.ref_type == 'tag'
    needs: [test-sanitized, test-package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - name: Upload to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft signalbox_*.deb
