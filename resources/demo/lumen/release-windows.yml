name: release-windows

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+-rc[0-9]+']

jobs:
  generate-matrix:
    uses: demo/ci-tools/.github/workflows/generate-matrix.yml@main
    with:
      os: windows

  zip-matrix:
    needs: generate-matrix
    runs-on: ubuntu-latest
    outputs:
      zips: ${{ steps.pick.outputs.zips }}
    steps:
      - uses: actions/checkout@v4
      - name: Keep one Python for each device
        id: pick
        env:
          MATRIX: ${{ needs.generate-matrix.outputs.matrix }}
        run: python3 scripts/filter_matrix.py --zips "$MATRIX" >> "$GITHUB_OUTPUT"

  wheel-matrix:
    needs: generate-matrix
    runs-on: ubuntu-latest
    outputs:
      wheels: ${{ steps.pick.outputs.wheels }}
    steps:
      - uses: actions/checkout@v4
      - name: Keep the supported Pythons
        id: pick
        env:
          MATRIX: ${{ needs.generate-matrix.outputs.matrix }}
        run: python3 scripts/filter_matrix.py --wheels "$MATRIX" >> "$GITHUB_OUTPUT"

  zips:
    needs: zip-matrix
    uses: ./.github/workflows/_build-windows.yml
    with:
      package: zip
      matrix: ${{ needs.zip-matrix.outputs.zips }}
      upload: false  # attached to the release page by hand

  wheels:
    name: ${{ matrix.package }}s
    needs: wheel-matrix
    strategy:
      matrix:
        include:
          - package: wheel
            smoke-test: scripts/smoke-windows.ps1
    uses: ./.github/workflows/_build-windows.yml
    with:
      package: ${{ matrix.package }}
      matrix: ${{ needs.wheel-matrix.outputs.wheels }}
      smoke-test: ${{ matrix.smoke-script }}
      upload: true
