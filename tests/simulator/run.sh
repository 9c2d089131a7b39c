#!/usr/bin/env bash
# Runs one file of tests for CTest, from the checkout's root. A skipped case skips the whole file.
set -euo pipefail

if ! command -v node >/dev/null || [[ ! -e node_modules/.bin/tsx ]]; then
    echo "SKIPPED: the simulator needs Node.js and its packages, which scripts/setup installs"
    exit 77
fi
status=0
report=$(node_modules/.bin/tsx --test --test-reporter=tap "$1" 2>&1) || status=$?
printf '%s\n' "$report"
if [[ $status == 0 && $report == *"# SKIP"* ]]; then
    sed -n 's/.*# SKIP /SKIPPED: /p' <<<"$report"
    exit 77
fi
exit "$status"
