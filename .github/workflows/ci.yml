name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # Debian, as root, so that .ci/run can install PostgreSQL and Chromium.
    container:
      image: python:3.11-bookworm
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run
