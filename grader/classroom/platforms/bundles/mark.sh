#!/usr/bin/env bash
# mark.sh PLATFORM SUBMISSION: grades one folder or archive, and prints the platform's results.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
home=${TUMBLE_HOME:-/opt/tumble}
tumble=$home/build/bin/tumble
export TUMBLE_CACHE=${TUMBLE_CACHE:-$home/cache}
# However old the image is, its cache is still wanted.
mkdir -p "$TUMBLE_CACHE"
touch "$TUMBLE_CACHE/pruned"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
options=(--assignment "$(<"$home/assignment")" --no-videos --jobs 1 --out "$work/marks")
[[ ! -d $here/course ]] || options+=(--course "$here/course")

# After a fault of the grader there may still be a result that tells the student so.
"$tumble" grade "$2" "${options[@]}" >&2 || true
for result in "$work"/marks/*/result.json; do
  [[ $result == */_reference/* ]] || "$tumble" convert "$1" "$result"
done | grep ''
