# shellcheck shell=bash
# Chapter 23 with the real model: the reader's download, and the tests that are skipped without it.
# It uses the build that the job `tests` has made.
source .ci/lib.sh

# A server that cannot be reached is no fault of the course. A wrong checksum is one.
if ! output=$(scripts/get-model 2>&1); then
    reason=$(grep -o 'could not download .*' <<<"$output") || fail "$output" 1
    skip_job "$reason"
fi
wait_for_main_jobs
export STEPS_DEVICE=pocl
ctest --test-dir build -R 'the real model' --verbose --no-tests=error | tee "$scratch/log"
[[ -z $(skipped_tests "$scratch/log") ]] || fail "the tests above were skipped" 1
