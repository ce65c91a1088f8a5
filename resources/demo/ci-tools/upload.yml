name: Upload a run's packages

on:
  workflow_call:
    inputs:
      channel: {type: string, required: true}

jobs:
  upload:
    runs-on: ubuntu-latest
    env:
      CHANNEL: ${{ inputs.channel }}
    steps:
      - name: Download packages
        uses: actions/download-artifact@v4
        with:
          pattern: wheel-*
      - name: Upload to the channel
        run: twine upload --repository "$CHANNEL" wheel-*/*
