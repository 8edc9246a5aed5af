#!/usr/bin/env bash
# Installs what is missing, builds, and runs the xUnit and Pester tests. --fast leaves out the rigs, --all adds the
# packages and the long emulated campaigns, and --install-only builds and runs nothing.
# The last line is "N passed, N failed, N skipped".
set -euo pipefail
# shellcheck source=scripts/lib/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/tools.sh"

rigs=true filter='FullyQualifiedName!~.Rigs.Qemu' pester=()
case $* in
    '' | --install-only) ;;
    --all) export NUMAIO_TEST_ALL=1 ;;
    --fast) rigs=false filter='Category!=Rig' pester=(-Fast) ;;
    *) die "Usage: scripts/test.sh [--fast | --all | --install-only]" ;;
esac

# These processes are too short-lived to earn back the profiling and recompiling of their own code.
export DOTNET_TieredPGO=0
briefly() { DOTNET_TC_CallCounting=0 DOTNET_EnableWriteXorExecute=0 "$@"; }

install_tools() {
    need_program fio
    need_pwsh
    $rigs || return 0
    if ! is_debian || [[ $(uname -m) != x86_64 ]]; then
        say "The rigs' tools are installed only on x86-64 Debian. Here a rig is skipped unless its tools are on PATH."
        return
    fi
    need_debian_packages wine wine64 gcc-mingw-w64-x86-64 chromium fonts-dejavu-core hpcc likwid openssh-client libfaketime unzip \
        xfsprogs btrfs-progs dosfstools exfatprogs f2fs-tools ntfs-3g cryptsetup-bin bcache-tools udftools \
        qemu-system-x86 busybox-static cpio kmod xz-utils nvme-cli numactl e2fsprogs fdisk util-linux linux-perf dmsetup
    "$root/tests/rigs/guest-image.sh" >/dev/null
    need_sshd
}

build() {
    timed Build dotnet build NumaIo.sln -c Release -v q || return
    [[ $(uname -m) == x86_64 ]] || return 0

    # Tests start numaio hundreds of times, and compiled ahead, as users get it, it starts in half the time.
    local folder=$root/artifacts/rigs/publish/NumaIo.Cli-linux-x64
    export NUMAIO_TEST_PUBLISHED=$folder/numaio NUMAIO_EXE=$folder/numaio
    timed Publish briefly dotnet publish src/NumaIo.Cli -c Release -r linux-x64 --self-contained -v q -o "$folder" \
        -p:BuildProjectReferences=false -p:RunAnalyzers=false
}

run_xunit() {
    dotnet test "$NUMAIO_TEST_BIN/NumaIo.Tests.dll" --filter "$2" --results-directory "$results" \
        --logger "trx;LogFileName=$1.trx" --blame-hang-timeout 20m --blame-hang-dump-type none
}

count() { cat "$results"/*.trx 2>/dev/null | grep -cE "<UnitTestResult .* outcome=\"($1)\"" || true; }

show_slowest() {
    say "The slowest xUnit tests"
    cat "$results"/*.trx 2>/dev/null |
        sed -En 's/.*<UnitTestResult .* testName="NumaIo\.Tests\.([^"]*)".* duration="([0-9:]+)\..*/\2 \1/p' |
        sort -r | sed -n 1,10p || true
}

need_dotnet
cd "$root"
if [[ $* == --install-only ]]; then
    install_tools
    exit
fi

# Downloads need little CPU, so they go beside the build.
timed Install install_tools &
installer=$!
status=0
build || status=$?
wait "$installer" || die "Could not install the tools that the tests need."

# The tests stop their Wine server themselves, unless their host crashes.
! $rigs || trap 'WINEPREFIX=$root/artifacts/rigs/wine wineserver -k 2>/dev/null || true' EXIT

results=$root/artifacts/test-results
rm -rf "$results"
mkdir -p "$results"
NUMAIO_TEST_BIN=$(dirname "$root"/tests/NumaIo.Tests/bin/Release/*/numaio.dll)
export NUMAIO_TEST_BIN

built=$((status == 0))
((!built)) || timed xUnit run_xunit xunit "$filter" || status=$?

# The guest leaves a core idle most of the time, which Pester takes. It gives way, so that the drives keep to their throttle.
timed Pester briefly nice -n 15 pwsh -NoProfile -NonInteractive -File tests/PowerShell/Invoke-Tests.ps1 "${pester[@]}" \
    >"$results/pester.log" </dev/null &
pester_run=$!
if ((built)) && $rigs; then
    timed QEMU run_xunit qemu 'FullyQualifiedName~.Rigs.Qemu' || status=$?
fi
wait "$pester_run" || true
cat "$results/pester.log"
show_slowest

passed=$(count Passed) failed=$(count 'Failed|Error|Timeout|Aborted') skipped=$(count NotExecuted)
if ((failed == 0 && (status != 0 || passed == 0))); then
    say "The build failed, the test host crashed or no test ran. That counts as one failure."
    failed=1
fi
if ! read -r more_passed more_failed more_skipped < <(last_counts "$results/pester.log") || ((more_passed + more_failed == 0)); then
    say "Pester crashed or ran no test. That counts as one failure."
    more_passed=0 more_failed=1 more_skipped=0
fi

failed=$((failed + more_failed))
echo "$((passed + more_passed)) passed, $failed failed, $((skipped + more_skipped)) skipped"
((failed == 0))
