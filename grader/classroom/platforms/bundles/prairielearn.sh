#!/usr/bin/env bash
# PrairieLearn copies this to /grade/tests, and runs it for each submission.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p results
bash tests/mark.sh prairielearn student 570 >results/.partial
mv results/.partial results/results.json
