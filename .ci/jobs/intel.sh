# shellcheck shell=bash
# The features that came after OpenCL 1.2, and every chapter, on Intel's CPU runtime.
source .ci/lib.sh

newer="$beyond_pocl|real shared virtual memory"
"$root/scripts/test" --intel -R "$newer" -E '^exercises:.*real shared virtual memory (is|may)' | tee "$scratch/log"
[[ -z $(skipped_tests "$scratch/log") ]] || fail "a test of a newer feature was skipped" 1

# Every chapter's own cases too. Those that run on Oclgrind or the mock would only repeat.
scripts/test --intel -R '^[0-9]' -E "$newer|Oclgrind|failing OpenCL call"
expect 0 PASS "$root/scripts/run" --intel 6 --mode device
for chapter in 15_sub_groups 16_shared_virtual_memory 17_program_binaries; do
    scripts/with-intel "build/bin/$chapter" --require --size 1009 >"$scratch/log"
    if grep 'Not shown' "$scratch/log"; then
        fail "$chapter left out the features above" 1
    fi
done
