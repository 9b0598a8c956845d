name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    name: Lint and test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - name: Install actionlint
        run: |
          conda create --quiet --yes --prefix "$RUNNER_TEMP/tools" --channel conda-forge actionlint
          sudo ln -s "$RUNNER_TEMP/tools/bin/actionlint" /usr/local/bin/actionlint
      - name: Let the live tests cut the hosts off from the network
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  other-systems:
    name: Quick tests on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the line ends of the examples
        run: git config --global core.autocrlf false
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - name: Install, and run the quick tests and those of the git hooks
        run: |
          python -m venv "$RUNNER_TEMP/venv"
          bin=$RUNNER_TEMP/venv/$([ "$RUNNER_OS" = Windows ] && echo Scripts || echo bin)
          "$bin/python" -m pip install --quiet --editable '.[test]'
          "$bin/python" -m pytest -n auto -m "not slow"
          "$bin/python" -m pytest -n auto tests/e2e/test_commits.py tests/e2e/test_pushes.py
        env:
          PYTHONUTF8: "1"

  action:
    name: The Action, on this repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] actionlint does not know the newer form
