name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since the build needs the C library that it was made with, or a newer one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress -y
      - name: Install Panfire
        run: python -m pip install -c packaging/constraints.txt -e ".[test]"
      - name: Test
        run: python -m pytest -n auto
      - name: Check the wheel
        run: python packaging/check_wheel.py --dependencies ${{ matrix.python == '3.11' && 'lowest' || 'newest' }}
      - name: Build the downloads
        if: matrix.python == '3.13'
        run: ${{ runner.os == 'Linux' && 'xvfb-run' || '' }} python packaging/build.py
      - uses: actions/upload-artifact@v4
        if: matrix.python == '3.13'
        with:
          name: panfire-${{ runner.os }}
          path: dist/
          if-no-files-found: error
