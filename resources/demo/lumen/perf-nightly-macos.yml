name: perf-nightly-macos

on:
  schedule:
    - cron: '0 7 * * *'
  workflow_dispatch:
    inputs:
      precision:
        description: Number format to measure
        type: choice
        options: [float32, float16, int8]
        default: float16
      repeats:
        description: How often each scene is measured
        type: number
        default: 5
      profile:
        description: Also record a profile
        type: boolean
        default: false
      scenes:
        description: Only scenes that match this pattern
        type: string
        default: '*'

jobs:
  macos-build:
    uses: ./.github/workflows/_mac-build.yml
    with:
      test-matrix: |
        { include: [
          { suite: "render", shard: 1, runner: "macos-m2" },
          { suite: "render", shard: 2, runner: "macos-m2" },
          { suite: "denoise", shard: 1, runner: "macos-m2" },
          { suite: "denoise", shard: 2, runner: "macos-m2" },
        ]}

  macos-test:
    needs: macos-build
    uses: ./.github/workflows/_mac-test.yml
    with:
      test-matrix: ${{ needs.macos-build.outputs.test-matrix }}
      options: >-
        --precision ${{ inputs.precision || 'float16' }} --repeats ${{ inputs.repeats || 5 }}
        --scenes ${{ inputs.scenes || '*' }} ${{ inputs.profile && '--profile' || '' }}
