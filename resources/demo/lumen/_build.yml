name: Build one Linux wheel

on:
  workflow_call:
    inputs:
      device: {type: string, required: true}
      python: {type: string, required: true}
      version: {type: string, required: true}
      arch-list: {type: string, default: ''}
      stable-abi: {type: boolean, default: false}

jobs:
  build:
    runs-on: linux.12xlarge
    timeout-minutes: 120
    env:
      DEVICE: ${{ inputs.device }}
      PYTHON: ${{ inputs.python }}
      LUMEN_VERSION: ${{ inputs.version }}
      LUMEN_ARCH_LIST: ${{ inputs.arch-list }}
      LUMEN_STABLE_ABI: ${{ inputs.stable-abi }}
    steps:
      - uses: actions/checkout@v4
      - name: Install build tools
        run: pip install -r requirements/build.txt
      - name: Build wheel
        run: scripts/build-wheel.sh --python "$PYTHON" --device "$DEVICE"
      - name: Keep wheel
        uses: actions/upload-artifact@v4
        with:
          name: wheel-linux-${{ inputs.device }}-${{ inputs.python }}
          path: dist/*.whl
