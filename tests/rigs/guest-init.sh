#!/bin/sh
# Process 1 of the QEMU guest: mounts the shares, runs the scripts that it is given, and powers off.
export PATH=/numaio:/usr/bin:/bin HOME=/root
# Remapping code pages and recompiling hot methods are very slow on an emulated CPU.
export DOTNET_EnableWriteXorExecute=0 DOTNET_TC_CallCounting=0 DOTNET_EnableDiagnostics=0

mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mkdir /dev/shm /dev/pts
mount -t tmpfs tmpfs /dev/shm
mount -t devpts devpts /dev/pts
mount -t cgroup2 cgroup2 /sys/fs/cgroup
ln -s /proc/self/fd /dev/fd
hostname qemu-guest

# The accelerator check boots only this far.
if grep -qw rig_probe /proc/cmdline; then
    echo rig-probe-booted
    poweroff -f
fi

while read -r module; do
    # A module for a CPU feature that the guest lacks does not load, and is not needed.
    insmod "/modules/$module" 2>/dev/null
done </modules/order

options=trans=virtio,version=9p2000.L,msize=512000
mount -t 9p -o "$options,cache=loose,ro" numaio /numaio || poweroff -f
mount -t 9p -o "$options,cache=mmap" share /share || poweroff -f
mount -t 9p -o "$options" control /control || poweroff -f

# Controllers are probed in the background.
while [ "$(find /dev -name 'nvme*n1' | wc -l)" -lt "$(cat /control/drives)" ]; do
    sleep 0.2
done

# Kernel names change from boot to boot, so scripts say /dev/by-serial/SERIAL.
mkdir /dev/by-serial
for disk in /sys/block/nvme*n1; do
    [ -e "$disk" ] && read -r serial <"$disk/device/serial" && ln -sf "/dev/${disk##*/}" "/dev/by-serial/$serial"
done

# The kernel counts who submits each I/O, and on which CPU: evidence that owes nothing to NumaIo or fio.
mount -t tracefs tracefs /sys/kernel/tracing
event=/sys/kernel/tracing/events/block/block_bio_queue
histogram=hist:keys=dev,common_cpu,comm
echo $histogram >$event/trigger

count_submissions() {
    tr -d , <$event/hist >/tmp/hist
    for link in /dev/by-serial/*; do
        [ -e "$link" ] || continue
        device=$(($(stat -L -c '0x%t << 20 | 0x%T' "$link")))
        awk -v device=$device -v serial="${link##*/}" '$2 == "dev:" && $3 == device { print serial, $5, $7, $NF }' /tmp/hist
    done >/control/submissions
    echo "$histogram:clear" >>$event/trigger
}

# The exit code comes last, since it tells the host that all else is written.
run_script() {
    mv /control/script /tmp/script
    bash -e /tmp/script </dev/null >/control/stdout 2>/control/stderr
    echo $? >/control/exit-code.new
    count_submissions
    sync
    mv /control/exit-code.new /control/exit-code
}

cd /share || poweroff -f
: >/control/booted
if [ -f /control/script ]; then
    run_script
    while [ -e /control/stay ]; do
        if [ -f /control/script ]; then run_script; else sleep 0.2; fi
    done
else
    echo 'numaio, fio and nvme are on PATH. Type exit to power off.'
    setsid -w cttyhack bash
    count_submissions
    sync
fi
poweroff -f
