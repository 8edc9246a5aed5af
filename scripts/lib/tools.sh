# shellcheck shell=bash
# Sourced by the other scripts. Each need_* function does nothing when its tool is already there.
# System packages come from the system's package manager; everything else goes under artifacts/tools.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=$root/artifacts/tools
export PATH=$tools/bin:$PATH:/usr/sbin:/sbin
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
export POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off
# A reused MSBuild node would hold a script's output open. The compiler server does not, and ends by itself when idle.
export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0

say() { printf '==> %s\n' "$*" >&2; }

die() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# Runs the command that follows the name of a phase, and says how long it took.
timed() {
    local TIMEFORMAT="==> $1 took %0R s (CPU: %0U s user, %0S s system)"
    shift
    time "$@"
}

has() { command -v "$1" >/dev/null; }

# The three numbers of a log whose last line is "N passed, N failed, N skipped".
last_counts() { sed -En '$s/^([0-9]+) passed, ([0-9]+) failed, ([0-9]+) skipped$/\1 \2 \3/p' "$1"; }

is_debian() { grep -qsx 'ID=debian' /etc/os-release; }

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        die "This needs root, and there is no sudo. Run it as root, then try again: $*"
    fi
}

# One unreachable source fails the update, yet the others may hold all that is needed.
update_apt() { as_root apt-get update -qq >&2 || true; }

install_packages() {
    say "Installing $*"
    if has apt-get; then
        update_apt
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "$@" >/dev/null
    elif has dnf; then
        as_root dnf install -y -q "$@" >&2
    elif has zypper; then
        as_root zypper --non-interactive install "$@" >&2
    else
        die "Found none of apt-get, dnf and zypper. Install $* yourself, then try again."
    fi
}

# For a program whose package has the same name everywhere.
need_program() { has "$1" || install_packages "$1"; }

need_debian_packages() {
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# Debian starts the service on installation, unless the marker is there. The tests start servers of their own, on loopback.
need_sshd() {
    has sshd && return
    local marker=/etc/ssh/sshd_not_to_be_run
    as_root install -D -m 644 /dev/null "$marker"
    install_packages openssh-server
    as_root update-rc.d ssh disable >&2
    as_root rm "$marker"
}

from_conda_forge() { has micromamba && micromamba create -y -q -p "$1" -c conda-forge "$2" >&2; }

download() {
    has curl || install_packages curl ca-certificates
    curl --fail --silent --show-error --location --retry 3 --output "$2" "$1"
}

sdk_major() { dotnet --version 2>/dev/null | cut -d. -f1; }

need_dotnet() {
    local major home=$tools/dotnet/lib/dotnet
    major=$(sdk_major) || major=0
    if ((${major:-0} >= 8)); then
        # The programs that we build look for the runtime only here and in the standard folders.
        export DOTNET_ROOT=${DOTNET_ROOT:-$(dotnet --list-sdks | sed -n '$s,.*\[\(.*\)/sdk\],\1,p')}
        return
    fi

    # Without this the SDK needs ICU, which a bare server lacks.
    export DOTNET_ROOT=$home PATH=$home:$PATH DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    if ! "$home/dotnet" --version >/dev/null 2>&1; then
        say "Installing the .NET SDK in $home"
        mkdir -p "$tools"
        if ! from_conda_forge "$tools/dotnet" 'dotnet-sdk=10'; then
            download https://dot.net/v1/dotnet-install.sh "$tools/dotnet-install.sh"
            bash "$tools/dotnet-install.sh" --channel 10.0 --install-dir "$home" --no-path >&2
        fi
    fi
}

need_pwsh() {
    has pwsh && return
    say "Installing PowerShell in $tools/bin"
    # This build is compiled ahead. The dotnet tool is not, and takes three times the CPU to start.
    if from_conda_forge "$tools/powershell" powershell; then
        mkdir -p "$tools/bin"
        ln -sf ../powershell/powershell/pwsh "$tools/bin/pwsh"
        return
    fi

    # Each PowerShell release runs on one .NET release.
    local -A releases=([8]=7.4 [9]=7.5)
    dotnet tool install PowerShell --version "${releases[$(sdk_major)]:-7.6}.*" --tool-path "$tools/bin" >&2
}

need_actionlint() {
    has actionlint && return
    say "Installing actionlint in $tools/bin"
    mkdir -p "$tools/bin"
    if from_conda_forge "$tools/actionlint" actionlint; then
        ln -sf ../actionlint/bin/actionlint "$tools/bin/actionlint"
    else
        local version=1.7.7
        download "https://github.com/rhysd/actionlint/releases/download/v$version/actionlint_${version}_linux_amd64.tar.gz" "$tools/actionlint.tar.gz"
        tar -xzf "$tools/actionlint.tar.gz" -C "$tools/bin" actionlint
    fi
}
