name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install a display for the tests of the window
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libgl1 libegl1 libglu1-mesa libgl1-mesa-dri libfontconfig1 xvfb xdotool
      - run: python run.py test -q

  # The linters, the long sweeps and the browser tests. Debian has the Chromium and Firefox that they use.
  everything:
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      # Browsers need more shared memory than Docker's default, and leave child processes to be reaped.
      options: --init --shm-size 2g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/run
        env:
          # Firefox refuses to run as root in a home folder that belongs to another user.
          HOME: /root
