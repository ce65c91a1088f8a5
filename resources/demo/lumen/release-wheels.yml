name: release-wheels

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+', 'v[0-9]+.[0-9]+.[0-9]+-rc[0-9]+']
  schedule:
    - cron: '20 3 * * *'  # a rehearsal, which publishes nothing
  workflow_dispatch:

permissions:
  contents: read

jobs:
  plan-matrix:
    runs-on: ubuntu-latest
    outputs:
      version: ${{ steps.version.outputs.version }}
    steps:
      - uses: actions/checkout@v4
      - name: Work out the version
        id: version
        run: python3 scripts/version.py >> "$GITHUB_OUTPUT"

  linux-wheel:
    needs: plan-matrix
    strategy:
      fail-fast: false
      max-parallel: 12
      matrix:
        device: [cpu, cu126, cu128]
        # oldest supported first
        python: ['3.10', '3.11', '3.12', '3.13']
        exclude:
          - python: '3.10'
            device: cu128
        include:
          - device: cu128  # newest cards
            arch-list: '9.0;12.0'
    uses: ./.github/workflows/_build.yml
    with:
      device: ${{ matrix.device }}
      python: ${{ matrix.python }}
      arch-list: ${{ matrix.arch-list || '8.0;8.6' }}
      stable-abi: ${{ matrix.python == '3.10' }}
      version: ${{ needs.plan-matrix.outputs.version }}

  linux-smoke:
    needs: linux-wheel
    strategy:
      fail-fast: false
      matrix:
        device: [cpu, cu126, cu128]
        python: ['3.10', '3.11', '3.12', '3.13']
        exclude:
          - python: '3.10'
            device: cu128
    uses: ./.github/workflows/_test.yml
    with:
      device: ${{ matrix.device }}
      python: ${{ matrix.python }}
      runner: ${{ matrix.device == 'cpu' && 'linux.12xlarge' || 'linux.gpu.a10' }}

  macos-wheel:
    needs: plan-matrix
    runs-on: macos-m2
    strategy:
      fail-fast: false
      matrix:
        python: ['3.10', '3.11', '3.12', '3.13']
    env:
      PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - name: Build wheel
        run: scripts/build-wheel.sh --python "$PYTHON" --device metal
      - name: Keep wheel
        uses: actions/upload-artifact@v4
        with:
          name: wheel-macos-${{ matrix.python }}
          path: dist/*.whl

  macos-smoke:
    needs: macos-wheel
    runs-on: macos-m2
    strategy:
      fail-fast: false
      matrix:
        python: ['3.10', '3.11', '3.12', '3.13']
    steps:
      - name: Download wheel
        uses: actions/download-artifact@v4
        with:
          name: wheel-macos-${{ matrix.python }}
      - name: Install
        run: pip install lumen-*.whl
      - name: Run smoke tests
        run: python -m lumen.smoke

  sdist:
    needs: plan-matrix
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Build source archive
        run: python -m build --sdist
      - name: Keep archive
        uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz

  sdist-install:
    needs: sdist
    runs-on: ubuntu-latest
    steps:
      - name: Download archive
        uses: actions/download-artifact@v4
        with:
          name: sdist
      - name: Install
        run: pip install lumen-*.tar.gz
      - name: Run smoke tests
        run: python -m lumen.smoke

  publish-wheels:
    needs: [linux-smoke, macos-smoke]
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    environment: pypi
    steps:
      - name: Download wheels
        uses: actions/download-artifact@v4
        with:
          pattern: wheel-*
      - name: Upload to PyPI
        run: twine upload wheel-*/*.whl

  publish-sdist:
    needs: sdist-install
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - name: Download archive
        uses: actions/download-artifact@v4
        with:
          name: sdist
      - name: Upload to the staging index
        run: twine upload --repository staging lumen-*.tar.gz
