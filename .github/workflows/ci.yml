name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # The tests install actionlint with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: xvfb-run --auto-servernum npm test
        env:
          CHROMIUM_PATH: /usr/bin/google-chrome

  # The page and editor suites need Linux's packages, and lint gives the same everywhere.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - name: Review this commit with the built command line
        run: node dist/cli.js diff --commit HEAD
      - name: Test paths, letter case, encodings and output
        run: >-
          npx mocha --no-config --require tsx --timeout 60000 'test/common/*.test.ts'
          test/indexing/letter-case.test.ts test/indexing/encodings.test.ts test/cli/output.test.ts
      # Some of these make files that only Linux allows. Once the step has passed on both systems, let it gate.
      - name: Run all unit tests
        run: npx mocha --grep 'the workflows' --invert
        continue-on-error: true
