# shellcheck shell=bash
# The features that came after OpenCL 1.2, and every chapter, on Intel's CPU runtime.
source .ci/lib.sh

newer="$beyond_pocl|real shared virtual memory"
newer+='|solution of (device_queue|ragged_rows|never_refused|smallest_of_group) passes'
run_tests --intel -R "$newer" -E '^exercises:.*real shared virtual memory (is|may)'
[[ -z $(skipped_tests "$scratch/log") ]] || fail "a test of a newer feature was skipped" 1

# Every chapter's own cases too, but not those that come out the same on any driver.
repeats='Oclgrind|failing OpenCL call|a folder with (none|one)|output that cannot|empty first platform'
repeats+='|:a device without images passes|only groups of one'
repeats+='|the real model'
repeats+='|--help lists|unknown options and nonsense|a size that the device cannot hold'
# These run the program as "passes with no options" does, and look at more of its output.
repeats+='|:the worked example shows|:the default run shows'
# These are about the options and the files that a program reads or writes. Other cases run the same
# kernels at awkward sizes.
repeats+='|the program checks transposes|it replaces no file|the strip starts with'
repeats+='|the picture starts from|a picture of any kind'
# Only chapters 15 to 17 choose their code by the features of 2.x, apart from device enqueue.
repeats+='|^(0|1[^5-7]|2).*:a (1.2 device gets|2.x device passes)'
# These break a kernel to show that a check on the host notices. Those on guard zones stay.
repeats+='| fails?$| fails? (and (no|leaves|write)|although|at the|from the|on large|that|the check)'
run_tests --intel -R '^[0-9]|^tuned_model:prompts' -E "$newer|$repeats"
expect 0 PASS "$root/scripts/run" --intel 6 --mode device
expect 0 "Intel(R) OpenCL" "$root/scripts/with-intel" "$root/build/bin/bench" --case vecadd --size 19
for chapter in 15_sub_groups 16_shared_virtual_memory 17_program_binaries; do
    scripts/with-intel "build/bin/$chapter" --require --size 1009 >"$scratch/log"
    if grep 'Not shown' "$scratch/log"; then
        fail "$chapter left out the features above" 1
    fi
done
