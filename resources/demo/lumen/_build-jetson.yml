name: Build and upload Jetson wheels

on:
  workflow_call:
    inputs:
      matrix: {type: string, required: true}

jobs:
  wheel:
    runs-on: linux.arm64
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(inputs.matrix) }}
    env:
      BOARD: ${{ matrix.board }}
      PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - name: Build wheel
        run: scripts/build-wheel.sh --python "$PYTHON" --device "$BOARD"
      - name: Keep wheel
        uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.board }}-${{ matrix.python }}
          path: dist/*.whl

  upload:
    needs: wheel
    uses: demo/ci-tools/.github/workflows/upload.yml@main
    with:
      channel: nightly
