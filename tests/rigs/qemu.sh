#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=scripts/lib/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/tools.sh"

usage() {
    cat <<'USAGE'
Usage: tests/rigs/qemu.sh [OPTION]... [SCRIPT]

Boots a Linux guest with NUMA nodes and emulated NVMe drives, runs SCRIPT in it as root with `bash -e`,
and ends with the script's output and exit code. Without SCRIPT it opens a shell. The guest has no network.

  --dir DIR        holds share/ (the guest's /share), images/SERIAL.img and console.log (artifacts/rigs/qemu)
  --nodes N        NUMA nodes (4)
  --sockets N      sockets (as many as nodes)
  --cpus N         CPUs in all (8)
  --memory MIB     memory in all (2048)
  --keep-images    use the images of the last boot instead of blank ones
  --stay           after SCRIPT, run each file that is moved to DIR/control/script, until DIR/control/stay is removed;
                   its stdout, stderr and, last, exit-code appear there
  --numaio DIR     a self-contained linux-x64 build (published now, if not given)
  --accel NAME     kvm, tcg, or auto: KVM if a guest really boots under it (NUMAIO_QEMU_ACCEL, else auto);
                   icount is tcg with a clock that counts instructions, so that a busy host does not show in a profile
  --timeout S      give up on SCRIPT after this long, with exit code 124 (600)
  --drive SPEC     one drive; slots are filled in the order given (for a shell: two on each node, of 300 IOPS)

Afterwards DIR/control/submissions counts the I/Os that the guest's kernel saw during the script: SERIAL CPU PROGRAM COUNT.

SPEC is a comma-separated list:
  serial=TEXT      required; the guest links /dev/by-serial/TEXT to the drive
  node=N           without it, the firmware gives the drive no node
  size=SIZE        as for truncate (256M)
  iops=N           throttle
  group=NAME       the drives of one group share one throttle
  blkdebug=FILE    QEMU's rules for injecting errors
  drive.KEY=VALUE  any other option of QEMU's -drive
  device.KEY=VALUE any other option of its nvme device, such as device.smart_critical_warning=4
USAGE
}

dir=$root/artifacts/rigs/qemu nodes=4 sockets='' cpus=8 memory=2048 keep_images=false stay=false numaio='' timeout=600 script=''
accel=${NUMAIO_QEMU_ACCEL:-auto}
drives=()
while (($#)); do
    case $1 in
        --dir | --nodes | --sockets | --cpus | --memory | --numaio | --accel | --timeout)
            (($# > 1)) || die "$1 needs a value."
            printf -v "${1#--}" %s "$2"
            shift
            ;;
        --drive) drives+=("${2:?--drive needs a value.}") && shift ;;
        --keep-images) keep_images=true ;;
        --stay) stay=true ;;
        -h | --help) usage && exit ;;
        -*) die "Unknown option $1. Try --help." ;;
        *) script=$1 ;;
    esac
    shift
done
sockets=${sockets:-$nodes}
for number in "$nodes" "$sockets" "$cpus" "$memory" "$timeout"; do
    [[ $number =~ ^[1-9][0-9]*$ ]] || die "'$number' is not a whole number above 0."
done
((cpus % nodes == 0 && cpus % sockets == 0 && memory % nodes == 0)) || die "The CPUs and memory must divide evenly among the nodes and sockets."
[[ $accel =~ ^(auto|kvm|tcg|icount)$ ]] || die "Unknown accelerator '$accel'. Use kvm, tcg, icount or auto."
[[ -z $script || -f $script ]] || die "There is no script at $script."
has qemu-system-x86_64 || die "QEMU is not installed. scripts/test.sh installs it."
if [[ -z $script ]] && ((${#drives[@]} == 0)); then
    for ((n = 0; n < 2 * nodes; n++)); do
        drives+=("serial=SN$n,node=$((n / 2)),iops=300")
    done
fi

# QEMU reads a doubled comma as a comma.
escape() { printf %s "${1//,/,,}"; }

add_share() {
    machine+=(-fsdev "local,id=$1,path=$(escape "$2"),security_model=none${3:-}" -device "virtio-9p-pci,bus=pcie.0,fsdev=$1,mount_tag=$1")
}

add_node() {
    local node=$1 each=$((cpus / nodes))
    machine+=(-object "memory-backend-ram,id=memory$node,size=$((memory / nodes))M"
        -numa "node,nodeid=$node,cpus=$((node * each))-$((node * each + each - 1)),memdev=memory$node"
        -device "pxb-pcie,id=node$node,bus=pcie.0,bus_nr=$((32 + node * (224 / nodes))),numa_node=$node")
}

add_drive() {
    local slot=$1 serial='' bus=pcie.0 size=256M rules='' drive='' device='' items item file
    IFS=, read -ra items <<<"$2"
    for item in "${items[@]}"; do
        case $item in
            serial=*) serial=${item#*=} ;;
            node=*) bus=node${item#*=} ;;
            size=*) size=${item#*=} ;;
            iops=*) drive+=,throttling.iops-total=${item#*=} ;;
            group=*) drive+=,throttling.group=${item#*=} ;;
            blkdebug=*) rules=$(realpath -e "${item#*=}") ;;
            drive.*) drive+=,${item#drive.} ;;
            device.*) device+=,${item#device.} ;;
            *) die "Unknown item '$item' in --drive $2. Try --help." ;;
        esac
    done
    [[ $serial =~ ^[A-Za-z0-9_-]{1,20}$ ]] || die "--drive $2 needs a serial of 1 to 20 letters, digits, - and _."

    file=$dir/images/$serial.img
    $keep_images || rm -f "$file"
    [[ -f $file ]] || truncate -s "$size" "$file"
    if [[ -n $rules ]]; then
        file=blkdebug:$rules:$file drive+=,rerror=report,werror=report
    fi
    machine+=(-device "pcie-root-port,id=port$slot,bus=$bus,chassis=$((slot + 1)),slot=0"
        -drive "file=$(escape "$file"),if=none,id=drive$slot,format=raw,cache=unsafe$drive"
        -device "nvme,bus=port$slot,drive=drive$slot,serial=$serial$device")
}

# On some virtual machines QEMU accepts KVM and the guest then hangs, so only a boot settles it. The answer holds until the host restarts.
kvm_boots() {
    local answer
    answer=$image/kvm-$(cat /proc/sys/kernel/random/boot_id)
    [[ -w /dev/kvm ]] || return 1
    if [[ ! -f $answer ]]; then
        timeout --foreground -s KILL 10 "${qemu[@]}" "${kvm[@]}" -smp 4 -m 1024 -serial "file:$answer.$$" -append "$kernel_options rig_probe" 2>/dev/null || true
        touch "$answer.$$"
        mv "$answer.$$" "$answer"
    fi
    grep -q rig-probe-booted "$answer"
}

image=$("$root/tests/rigs/guest-image.sh")
if [[ -z $numaio ]]; then
    numaio=$root/artifacts/rigs/publish/NumaIo.Cli-linux-x64
    need_dotnet
    dotnet publish "$root/src/NumaIo.Cli" -c Release -r linux-x64 --self-contained -v q -o "$numaio" >&2
fi

mkdir -p "$dir"/{share,images}
dir=$(realpath "$dir")
control=$dir/control
exec 9>"$dir/lock"
flock -n 9 || die "A guest is already running in $dir. Give this one another --dir."
rm -rf "$control"
mkdir "$control"
echo "${#drives[@]}" >"$control/drives"

qemu=(setpriv --pdeathsig KILL qemu-system-x86_64 -machine q35 -nodefaults -nic none -display none -no-reboot
    -kernel "$image/vmlinuz" -initrd "$image/initrd")
kvm=(-accel kvm -cpu host)
# A busy host stalls the guest's CPUs, which its timer checks and watchdogs would take for broken hardware.
kernel_options='console=ttyS0 quiet panic=-1 mitigations=off no_timer_check tsc=reliable nowatchdog cryptomgr.notests'

machine=(-smp "$cpus,sockets=$sockets,cores=$((cpus / sockets))" -m "$memory" -append "$kernel_options")
if [[ $accel == kvm ]] || { [[ $accel == auto ]] && kvm_boots; }; then
    machine+=("${kvm[@]}")
elif [[ $accel == icount ]]; then
    machine+=(-accel tcg -icount shift=4 -cpu Nehalem)
else
    machine+=(-accel 'tcg,thread=multi' -cpu Nehalem)
fi
add_share share "$dir/share"
add_share control "$control"
add_share numaio "$(realpath -e "$numaio")" ,readonly=on
for ((n = 0; n < nodes; n++)); do
    add_node "$n"
done
for n in "${!drives[@]}"; do
    add_drive "$n" "${drives[n]}"
done

boot_seconds=150
if [[ -z $script ]]; then
    "${qemu[@]}" "${machine[@]}" -serial mon:stdio
    exit
fi
cp "$script" "$control/script"
touch "$control"/{stdout,stderr}
! $stay || touch "$control/stay"

# On a busy host the emulated kernel sometimes loses its timer and hangs before init. The script has not begun then, so it is safe to boot again.
for _ in 1 2 3 4 5 6; do
    : >"$dir/console.log"
    setpriv --pdeathsig KILL timeout --foreground -k 5 "$timeout" "${qemu[@]}" "${machine[@]}" -serial "file:$dir/console.log" </dev/null &
    guest=$! deadline=$((SECONDS + boot_seconds))
    until [[ -e $control/booted ]] || ! kill -0 "$guest" 2>/dev/null; do
        if ((SECONDS > deadline)) || grep -q 'detected stall' "$dir/console.log"; then
            kill "$guest"
            break
        fi
        sleep 1
    done
    status=0
    wait "$guest" || status=$?
    [[ ! -e $control/booted ]] || break
done
cat "$control/stdout"
cat "$control/stderr" >&2
if [[ -s $control/exit-code ]]; then
    exit "$(<"$control/exit-code")"
fi
say "The guest did not finish the script (QEMU's exit code: $status). The end of its console:"
tail -n 40 "$dir/console.log" >&2
exit $((status == 124 ? 124 : 125))
