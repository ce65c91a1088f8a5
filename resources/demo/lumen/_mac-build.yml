name: Build for macOS benchmarks

on:
  workflow_call:
    inputs:
      test-matrix: {type: string, required: true}
    outputs:
      test-matrix:
        value: ${{ jobs.build.outputs.test-matrix }}

jobs:
  build:
    runs-on: macos-14
    outputs:
      test-matrix: ${{ steps.enabled.outputs.test-matrix }}
    steps:
      - uses: actions/checkout@v4
      - name: Drop suites that are switched off
        id: enabled
        uses: ./.github/actions/enabled-suites
        with:
          test-matrix: ${{ inputs.test-matrix }}
      - name: Build wheel
        run: scripts/build-wheel.sh --python 3.12 --device metal
      - name: Keep wheel
        uses: actions/upload-artifact@v4
        with:
          name: wheel-benchmarks
          path: dist/*.whl
