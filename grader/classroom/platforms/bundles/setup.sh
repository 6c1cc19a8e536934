#!/usr/bin/env bash
# Run once, as root, when the platform builds its image. Installs what is missing, builds Tumble
# without graphics, and checks a solution, which tests the image and fills the build cache.
set -euo pipefail
home=$(cd "$(dirname "$0")" && pwd)
[[ -d $home/tumble ]] || home=$home/source

# A file is marked if either compiler takes it. On Ubuntu 22.04, clang looks for GCC 12's library.
packages=(g++ clang libstdc++-12-dev make cmake pkg-config libeigen3-dev libfmt-dev libgtest-dev nlohmann-json3-dev
  libgmock-dev libcli11-dev libmd-dev libarchive-dev libseccomp-dev libqhull-dev liblua5.4-dev)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

cmake -S "$home/tumble" -B "$home/build" -DTUMBLE_GRAPHICS=OFF -DBUILD_TESTING=OFF \
  -DCMAKE_UNITY_BUILD=ON -DTUMBLE_HIDDEN_COMES_LATER=ON -DCMAKE_PREFIX_PATH="$home/libraries"
cmake --build "$home/build" --target tumble

export TUMBLE_CACHE=${TUMBLE_CACHE:-$home/cache}
check=("$home/build/bin/tumble" check --assignment "$(<"$home/assignment")" --jobs 1)
# The second compiler needs a precompiled header of its own.
for compiler in clang++ g++; do
  if [[ -d $home/tumble/reference ]]; then
    TUMBLE_CXX=$compiler "${check[@]}" --solution "$home/tumble/reference"
  else
    TUMBLE_CXX=$compiler "${check[@]}" --solution "$home/tumble/student" || (($? == 1))
  fi
done
[[ ! -d $home/tumble/reference ]] || exit 0

# Each job brings the reference and the hidden checks to a fresh copy of the image. Autolab runs it as
# an ordinary user.
touch "$home/lacks-secrets"
chmod -R a+rwX "$home" "$TUMBLE_CACHE"
