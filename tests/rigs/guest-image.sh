#!/usr/bin/env bash
# Prints the folder that holds the QEMU guest's vmlinuz and initrd, building them first if need be.
# The kernel is Debian's, unpacked and never installed. The programs are this machine's own.
set -euo pipefail
# shellcheck source=scripts/lib/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/tools.sh"

modules=(crct10dif_generic crc64_rocksoft_generic crc32c_generic virtio_pci 9pnet_virtio 9p nvme ext4 loop dm_crypt ecb xts bfq)
# BusyBox supplies the rest. Its own setpriv and the like lack options, and its sh would prefer them to these.
programs=(bash dash fio nvme setpriv setsid flock taskset numactl sfdisk mkfs.ext4 mkswap wipefs blkid perf dmsetup)
# What a self-contained .NET program loads.
libraries=(libstdc++.so.6 libgcc_s.so.1 libm.so.6 libdl.so.2 libpthread.so.0 librt.so.1 libz.so.1 libssl.so.3)

cache=${NUMAIO_RIG_CACHE:-$root/artifacts/rigs}
init=$root/tests/rigs/guest-init.sh

download_kernel() {
    local package
    package=$(apt-cache depends linux-image-amd64 2>/dev/null | awk '$1 == "Depends:" && $2 ~ /^linux-image-/ { print $2 }') &&
        [[ -n $package ]] && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$package" >&2
}

unpack_kernel() (
    say "Fetching a kernel for the QEMU guest"
    rm -rf "$cache/kernel.new"
    mkdir "$cache/kernel.new"
    cd "$cache/kernel.new"
    download_kernel || { update_apt && download_kernel; } || die "Could not download Debian's linux-image-amd64."
    dpkg-deb --fsys-tarfile ./*.deb | tar -x --exclude='*/kernel/sound' --exclude='*/drivers/'{gpu,net,media,scsi,usb,infiniband,iio,staging}
    rm ./*.deb
    [[ -d lib ]] || ln -s usr/lib lib
    depmod -b . "$(basename lib/modules/*)" 2>/dev/null
    mv "$cache/kernel.new" "$cache/kernel"
)

copy_libraries_of() {
    ldd "$1" | awk '{ for (i = 1; i <= NF; i++) if ($i ~ /^\//) print $i }' | xargs -r cp -L --parents -u -t "$tree"
}

copy_modules() {
    local file name
    modprobe -d "$cache/kernel" -S "$(basename "$cache"/kernel/lib/modules/*)" -C /dev/null --show-depends -a "${modules[@]}" |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
        while read -r file; do
            name=$(basename "$file" .xz)
            xz -dcf "$file" >"$tree/modules/$name"
            echo "$name"
        done >"$tree/modules/order"
}

build_image() {
    say "Building the QEMU guest"
    local name file tree=$image.new/tree
    rm -rf "$image.new"
    mkdir -p "$tree"/{bin,usr/bin,etc,dev,proc,sys,run,tmp,var/tmp,root,mnt,modules,numaio,share,control}
    chmod 1777 "$tree/tmp" "$tree/var/tmp"
    printf '%s\n' root:x:0:0::/root:/bin/sh nobody:x:65534:65534::/:/bin/sh >"$tree/etc/passwd"
    cp -L /etc/os-release /etc/mke2fs.conf "$tree/etc"
    ln -s /proc/mounts "$tree/etc/mtab"
    install -m 755 "$init" "$tree/init"

    cp "$(command -v busybox)" "$tree/bin"
    for name in $(busybox --list); do
        [[ $name == busybox ]] || ln -s busybox "$tree/bin/$name"
    done
    for name in "${programs[@]}"; do
        file=$(command -v "$name") || die "The guest needs $name. scripts/test.sh installs it."
        cp -L "$file" "$tree/usr/bin/$name"
        ln -sf "/usr/bin/$name" "$tree/bin/$name"
        copy_libraries_of "$file"
    done
    ln -sf /usr/bin/dash "$tree/bin/sh"
    for name in "${libraries[@]}"; do
        cp -L --parents "/lib/x86_64-linux-gnu/$name" "$tree"
        copy_libraries_of "/lib/x86_64-linux-gnu/$name"
    done
    copy_modules

    (cd "$tree" && find . | cpio --quiet -o -H newc -R 0:0) >"$image.new/initrd"
    cp "$cache"/kernel/boot/vmlinuz-* "$image.new/vmlinuz"
    rm -rf "$tree"
    mv "$image.new" "$image"
}

image=$cache/guest-$(cat "${BASH_SOURCE[0]}" "$init" "$(command -v fio)" | sha256sum | cut -c1-12)
mkdir -p "$cache"
exec 9>"$cache/guest.lock"
flock 9
[[ -d $cache/kernel ]] || unpack_kernel
[[ -d $image ]] || build_image
echo "$image"
