# Written by `memcheck install --workflow`.
name: memcheck

on:
  push:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  memcheck:
    name: memcheck
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/memcheck@COMMIT
