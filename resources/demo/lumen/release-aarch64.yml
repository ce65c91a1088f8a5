name: release-aarch64

on:
  push:
    tags: ['v*']
  pull_request:
    types: [labeled, synchronize]
  workflow_dispatch:

jobs:
  build:
    if: github.event_name != 'pull_request' || contains(github.event.pull_request.labels.*.name, 'build wheels')
    runs-on: linux.arm64
    strategy:
      fail-fast: false
      matrix:
        python: [cp310, cp311, cp312, cp313, cp314]
    env:
      PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - name: Install build tools
        run: pip install -r requirements/build.txt
      - name: Build wheel
        run: scripts/build-wheel.sh --python "$PYTHON" --device cpu
      - name: Test wheel
        run: pytest tests/cpu
      - name: Keep wheel
        uses: actions/upload-artifact@v4
        with:
          name: wheel-aarch64-${{ matrix.python }}
          path: dist/*.whl
      - name: Upload to the staging index
        if: startsWith(github.ref, 'refs/tags/v')
        run: twine upload --repository staging dist/*.whl
