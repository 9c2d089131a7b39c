# shellcheck shell=bash
# The playground runs the course's kernels, and works in Chromium and Firefox. It uses what the jobs
# `tests` and `book` leave in build/.
source scripts/lib/common.sh

[[ -e build/book/playground/index.js ]] || fail "the book was built without its playground" 1
STEPS_DEVICE=pocl STEPS_BOOK_DIR=build/book npm test

if grep -E '# (SKIP|TODO)' build/playground/tests.tap; then
    fail "the tests above were skipped" 1
fi
