name: Build one C++ library

on:
  workflow_call:
    inputs:
      device: {type: string, required: true}
      variant: {type: string, required: true}

jobs:
  build:
    runs-on: linux.12xlarge
    env:
      PRESET: ${{ inputs.device }}-${{ inputs.variant }}
    steps:
      - uses: actions/checkout@v4
      - name: Build library
        run: cmake --workflow --preset "$PRESET"
      - name: Keep archive
        uses: actions/upload-artifact@v4
        with:
          name: liblumen-${{ inputs.device }}-${{ inputs.variant }}
          path: out/*.tar.zst
