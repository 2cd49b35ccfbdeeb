#!/bin/sh
# Installs the Debian or Ubuntu packages that the tests use beside the Python ones.
set -eu
wanted="chromium clang cmake gcc-arm-none-eabi gdb-multiarch libclang-rt-dev libnewlib-arm-none-eabi qemu-system-arm"

if ! command -v apt-get >/dev/null; then
    echo "Some tests need these packages, under your system's names: $wanted" >&2
    exit 0
fi
missing=
for package in $wanted; do
    dpkg -s "$package" >/dev/null 2>&1 || missing="$missing $package"
done
[ -n "$missing" ] || exit 0
echo "Installing for the tests:$missing" >&2
[ "$(id -u)" = 0 ] && root= || root=sudo
$root apt-get update -qq
$root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
