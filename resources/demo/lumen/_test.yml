name: Smoke-test one Linux wheel

on:
  workflow_call:
    inputs:
      device: {type: string, required: true}
      python: {type: string, required: true}
      runner: {type: string, required: true}

jobs:
  test:
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 45
    steps:
      - name: Download wheel
        uses: actions/download-artifact@v4
        with:
          name: wheel-linux-${{ inputs.device }}-${{ inputs.python }}
      - name: Install
        run: pip install --verbose lumen-*.whl
      - name: Run smoke tests
        run: python -m lumen.smoke --report report.json
      - name: Keep report
        run: scripts/keep-report.sh report.json
