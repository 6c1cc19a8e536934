#!/usr/bin/env bash
# mark.sh PLATFORM SUBMISSION SECONDS: grades one folder or archive, and prints the platform's results
# within that time, whatever happens.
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
deadline=${3:-570}
assignment=$(<"$home/assignment")

# in_time COMMAND...: exits with 124 or 137 at the deadline.
in_time() {
  ((SECONDS < deadline)) || return 124
  timeout --kill-after=2 $((deadline - SECONDS)) "$@" >&2
}

grade() {
  if [[ -f $home/lacks-secrets ]]; then
    cp -r "$here/private/." "$home" && in_time cmake --build "$home/build" --target "$assignment-checks" || return
  fi
  local options=(--assignment "$assignment" --layout one --per-attempt --no-videos --jobs 1 --out "$work/marks")
  [[ ! -d $here/course ]] || options+=(--course "$here/course")
  in_time "$tumble" grade "$1" "${options[@]}"
}

ending=0
grade "$2" || ending=$?
# After a fault of the grader there may still be a result that tells the student so.
for result in "$work"/marks/*/result.json; do
  [[ $result == */_reference/* || ! -f $result ]] || { "$tumble" convert "$1" "$result" && exit; }
done
problem="the grader failed, with exit code $ending"
((ending != 124 && SECONDS < deadline)) || problem="it could not be marked within $deadline s"
"$tumble" convert "$1" --unmarked "$problem"
