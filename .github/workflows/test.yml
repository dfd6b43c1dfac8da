name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: All checks, in three browsers
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/run

  systems:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.13" }
          - { os: windows-latest, python: "3.11" }
          - { os: windows-latest, python: "3.13" }
          - { os: macos-latest, python: "3.13" }
          - { os: macos-15-intel, python: "3.12" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --editable ".[dev]"
      - run: python .ci/check_wheel.py
      - run: python -m pytest tests/rules tests/play tests/kernels tests/batch tests/engine/test_bench.py

  images:
    name: The images of deploy/
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      DOMAIN: localhost
    defaults:
      run:
        working-directory: deploy
    steps:
      - uses: actions/checkout@v6
      - run: docker compose up --build --detach --wait
      - run: curl --fail --insecure --retry 10 --retry-all-errors https://localhost/health

  lowest:
    name: The oldest dependencies allowed
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
      - run: npm ci --no-audit --no-fund
      - run: .ci/lowest
