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
