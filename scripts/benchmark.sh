#!/usr/bin/env bash
# Measures what docs/performance.md reports, each figure against a baseline of the same run. Use a quiet machine.
# With NUMAIO_DISKSPD set, the Windows build is measured under Wine too. It exits 1 when a target is missed.
# Usage: scripts/benchmark.sh [overhead|observer|start|gap|import|trace|trace-cost|scale|soak|memory]...
set -euo pipefail
# shellcheck source=scripts/lib/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/tools.sh"

need_dotnet
need_program fio
need_pwsh
need_debian_packages time bsdutils linux-perf
cd "$root"
work=$root/artifacts/benchmark
publish() { dotnet publish src/NumaIo.Cli -c Release -r "$1" --self-contained -p:PublishReadyToRun=true -o "$work/$1" -v q; }
publish linux-x64

if [[ -n ${NUMAIO_DISKSPD:-} ]]; then
    need_debian_packages wine wine64
    publish win-x64
    export WINEPREFIX=$work/wine WINEDEBUG=-all
    mkdir -p "$WINEPREFIX"
    trap 'wineserver -k' EXIT
    {
        wineserver -p
        WINEDLLOVERRIDES='mscoree=;mshtml=' wine wineboot -i
        wine winecfg -v win10
    } >"$work/wine.log" 2>&1
fi

dotnet build tests/NumaIo.Benchmarks -c Release -o "$work/driver" -v q >/dev/null
"$work/driver/NumaIo.Benchmarks" "$work" "$@"
