name: Run macOS benchmarks

on:
  workflow_call:
    inputs:
      test-matrix: {type: string, required: true}
      options: {type: string, default: ''}

jobs:
  test:
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(inputs.test-matrix) }}
    env:
      SUITE: ${{ matrix.suite }}
      SHARD: ${{ matrix.shard }}
      PYTEST_ADDOPTS: ${{ inputs.options }}
    steps:
      - name: Download wheel
        uses: actions/download-artifact@v4
        with:
          name: wheel-benchmarks
      - name: Install
        run: pip install lumen-*.whl
      - name: Run benchmark tests
        run: pytest "benchmarks/$SUITE" --shard "$SHARD"
