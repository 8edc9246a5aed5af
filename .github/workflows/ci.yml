name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # A release also gets the tests of its packages, and the long emulated campaigns.
  NUMAIO_TEST_ALL: ${{ github.ref_type == 'tag' && '1' || '0' }}

jobs:
  windows:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        # Windows PowerShell 5.1, as on a server that has nothing installed.
        shell: powershell
    steps:
      - uses: actions/checkout@v4
      - name: Tests, with Pester under Windows PowerShell 5.1
        run: .\scripts\test.ps1
      - name: Pester under PowerShell 7
        if: ${{ !cancelled() }}
        shell: pwsh
        run: .\tests\PowerShell\Invoke-Tests.ps1 -Fast
      - name: The quick campaign, with the real DiskSpd
        if: ${{ !cancelled() }}
        run: .\scripts\quick.ps1
      - name: What Windows told NumaIo about this machine
        if: ${{ !cancelled() }}
        # A shared runner is not fit to measure on, so exit code 4 is no fault.
        run: |
          .\artifacts\numaio\numaio.exe doctor --bundle artifacts\results\doctor.zip
          if ($LASTEXITCODE -eq 4) { exit 0 }
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.os }}
          path: |
            artifacts/results
            artifacts/test-results

  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      # The rigs are built from Debian's packages.
      image: debian:12
      options: --init
    steps:
      - name: Install Git
        run: |
          apt-get update
          apt-get install -y --no-install-recommends git ca-certificates
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: linux
          path: artifacts/test-results
