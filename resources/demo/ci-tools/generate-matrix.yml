name: Generate the build matrix

on:
  workflow_call:
    inputs:
      os: {type: string, required: true}
    outputs:
      matrix:
        value: ${{ jobs.generate.outputs.matrix }}

jobs:
  generate:
    runs-on: ubuntu-latest
    outputs:
      matrix: ${{ steps.generate.outputs.matrix }}
    steps:
      - uses: actions/checkout@v4
      - name: Generate the matrix
        id: generate
        env:
          OS: ${{ inputs.os }}
        run: python3 matrix.py --os "$OS" >> "$GITHUB_OUTPUT"
