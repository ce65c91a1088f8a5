name: Test one C++ library

on:
  workflow_call:
    inputs:
      device: {type: string, required: true}
      variant: {type: string, required: true}
      runner: {type: string, required: true}

jobs:
  test:
    runs-on: ${{ inputs.runner }}
    steps:
      - name: Download archive
        uses: actions/download-artifact@v4
        with:
          name: liblumen-${{ inputs.device }}-${{ inputs.variant }}
      - name: Link and test the examples
        run: ctest --build-and-test examples out --build-generator Ninja
