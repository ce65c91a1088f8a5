name: Upload one C++ library

on:
  workflow_call:
    inputs:
      device: {type: string, required: true}
      variant: {type: string, required: true}

jobs:
  upload:
    runs-on: ubuntu-latest
    steps:
      - name: Download archive
        uses: actions/download-artifact@v4
        with:
          name: liblumen-${{ inputs.device }}-${{ inputs.variant }}
      - name: Upload to the download site
        run: aws s3 cp --recursive . "s3://lumen-downloads/$GITHUB_REF_NAME/"
