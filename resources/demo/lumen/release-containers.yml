name: release-containers

on:
  push:
    tags: ['v*']
  workflow_dispatch:

jobs:
  build-image:
    runs-on: linux.12xlarge
    strategy:
      matrix:
        flavour: [runtime, devel]
        device: [cpu, cu128]
    env:
      IMAGE: lumen:${{ github.ref_name }}-${{ matrix.device }}-${{ matrix.flavour }}
    steps:
      - uses: actions/checkout@v4
      - name: Build image
        run: docker build --tag "$IMAGE" .

  publish-images:
    needs: build-image
    runs-on: ubuntu-latest
    steps:
      - name: Push to the registry
        run: docker push --all-tags lumen
