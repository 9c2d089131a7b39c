# shellcheck shell=bash
# Real device-side enqueue, and every chapter, on Intel's CPU runtime.
source .ci/lib.sh

"$root/scripts/test" --intel -R 'real device enqueue' | tee "$scratch/log"
[[ -z $(skipped_tests "$scratch/log") ]] || fail "real device enqueue was skipped" 1

# Every chapter's own cases too. Those that run on Oclgrind or the mock would only repeat.
scripts/test --intel -R '^[0-9]' -E 'real device enqueue|Oclgrind|failing OpenCL call'
expect 0 PASS "$root/scripts/run" --intel 6 --mode device
