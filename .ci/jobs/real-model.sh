# shellcheck shell=bash
# Chapter 23 with the real model: the reader's download, and the tests that are skipped without it.
# It uses the build that the job `tests` has made.
source .ci/lib.sh

quietly scripts/get-model
export STEPS_DEVICE=pocl
ctest --test-dir build -R 'the real model' --verbose --no-tests=error | tee "$scratch/log"
[[ -z $(skipped_tests "$scratch/log") ]] || fail "the tests above were skipped" 1
