name: nightly-jetson

on:
  schedule:
    - cron: '40 4 * * *'
  workflow_dispatch:

jobs:
  generate-matrix:
    uses: demo/ci-tools/.github/workflows/generate-matrix.yml@main
    with:
      os: linux-aarch64

  filter-matrix:
    needs: generate-matrix
    runs-on: ubuntu-latest
    outputs:
      boards: ${{ steps.filter.outputs.boards }}
    steps:
      - uses: actions/checkout@v4
      - name: Keep what the boards support
        id: filter
        env:
          MATRIX: ${{ needs.generate-matrix.outputs.matrix }}
        run: python3 scripts/filter_matrix.py --boards "$MATRIX" >> "$GITHUB_OUTPUT"

  build:
    needs: filter-matrix
    uses: ./.github/workflows/_build-jetson.yml
    with:
      matrix: ${{ needs.filter-matrix.outputs.boards }}
