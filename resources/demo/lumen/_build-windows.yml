name: Build, test and upload Windows packages

on:
  workflow_call:
    inputs:
      package: {type: string, required: true}
      matrix: {type: string, required: true}
      smoke-test: {type: string, default: ''}
      upload: {type: boolean, required: true}

jobs:
  build:
    runs-on: windows-2022
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(inputs.matrix) }}
    env:
      DEVICE: ${{ matrix.device }}
      PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - name: Build package
        shell: bash
        run: scripts/build-wheel.sh --python "$PYTHON" --device "$DEVICE"
      - name: Keep package
        uses: actions/upload-artifact@v4
        with:
          name: ${{ inputs.package }}-windows-${{ matrix.device }}-${{ matrix.python }}
          path: dist/*

  test:
    needs: build
    runs-on: windows-2022
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(inputs.matrix) }}
    env:
      EXTRA_CHECKS: ${{ inputs.smoke-test }}
    steps:
      - name: Download package
        uses: actions/download-artifact@v4
        with:
          name: ${{ inputs.package }}-windows-${{ matrix.device }}-${{ matrix.python }}
      - name: Run smoke tests
        run: python -m lumen.smoke

  upload:
    needs: test
    if: inputs.upload
    uses: demo/ci-tools/.github/workflows/upload.yml@main
    with:
      channel: test
