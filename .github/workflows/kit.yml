# Builds a student's kit as its README says, on the systems that students have, and checks the
# reference with it. Keep the repository private: it holds the reference and the hidden checks.
name: Kit

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  write:
    runs-on: ubuntu-24.04
    container: debian:13
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/setup --no-graphics
      - run: build/bin/tumble starter --out kit
      # An artifact forgets which files are programs, and an archive does not.
      - run: tar -czf kit.tar.gz kit reference/rigid-bodies
      - uses: actions/upload-artifact@v4
        with:
          name: kit
          path: kit.tar.gz
          retention-days: 1

  try:
    needs: write
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: macos-15, packages: conda-forge }
          - { system: ubuntu-22.04, packages: conda-forge }
          - { system: ubuntu-24.04, packages: apt }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: kit
      - run: tar -xzf kit.tar.gz
      - if: matrix.packages == 'conda-forge'
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: kit/environment.yml
      # On macOS this is bash 3.2.
      - run: /bin/bash kit/scripts/setup
      - name: The stubs are not attempted
        working-directory: kit
        run: |
          build/bin/tumble check >check.txt || test $? = 1
          grep 'Next: write base.inertia' check.txt
      - name: The reference passes
        working-directory: kit
        run: |
          cp ../reference/rigid-bodies/*.cpp student/rigid-bodies
          build/bin/tumble check
          build/bin/tumble check --sanitize --only base
