name: pull

on:
  pull_request:
    paths-ignore: ['docs/**', '**.md']
  push:
    branches: [main]

concurrency:
  group: pull-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Check style
        run: ruff check .

  build:
    runs-on: linux.12xlarge
    steps:
      - uses: actions/checkout@v4
      - name: Build wheel
        run: scripts/build-wheel.sh --python 3.12 --device all

  test-cpu:
    needs: build
    runs-on: linux.12xlarge
    strategy:
      fail-fast: false
      matrix:
        python: ['3.10', '3.13']
    steps: &test-steps
      - uses: actions/checkout@v4
      - name: Install
        run: pip install -r requirements/test.txt
      - name: Run tests
        run: pytest tests

  test-gpu:
    needs: build
    runs-on: linux.gpu.a10
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6]
    steps: *test-steps

  test-macos:
    runs-on: macos-m2
    strategy:
      fail-fast: false
      matrix:
        backend: [cpu, metal]
    steps: *test-steps

  test-arm64:
    runs-on: linux.arm64
    steps: *test-steps
