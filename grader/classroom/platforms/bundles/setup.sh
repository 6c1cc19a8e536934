#!/usr/bin/env bash
# Run once, as root, when the platform builds its image. Installs what is missing, builds Tumble
# without graphics, and grades the reference, which tests the image and fills the build cache.
set -euo pipefail
home=$(cd "$(dirname "$0")" && pwd)
[[ -d $home/tumble ]] || home=$home/source

# A file is marked if either compiler takes it. On Ubuntu 22.04, clang looks for GCC 12's library.
packages=(g++ clang libstdc++-12-dev make cmake pkg-config libeigen3-dev libfmt-dev libgtest-dev nlohmann-json3-dev
  libgmock-dev libcli11-dev libmd-dev libarchive-dev libseccomp-dev)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

cmake -S "$home/tumble" -B "$home/build" -DTUMBLE_GRAPHICS=OFF -DBUILD_TESTING=OFF \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_PREFIX_PATH="$home/libraries"
cmake --build "$home/build" --target tumble

export TUMBLE_CACHE=${TUMBLE_CACHE:-$home/cache}
"$home/build/bin/tumble" check --assignment "$(<"$home/assignment")" --jobs 1 \
  --solution "$home/tumble/reference"
# This makes the other compiler's precompiled header.
TUMBLE_CXX=g++ "$home/build/bin/tumble" check --assignment "$(<"$home/assignment")" --jobs 1 \
  --solution "$home/tumble/reference"
# Autolab runs each job as an ordinary user, in a fresh copy of the image.
[[ -f $home/run_autograder ]] || chmod -R a+rwX "$TUMBLE_CACHE"
