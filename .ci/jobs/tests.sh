# shellcheck shell=bash
# The README's test command on PoCL, with warnings as errors. It includes the runs under Oclgrind.
source .ci/lib.sh

# Debian 12 and Ubuntu 24.04 have Node.js 18, the oldest that we support. Later jobs use a newer one.
oldest="$root/.runtimes/node-18"
[[ -d $oldest ]] || conda_create "$oldest" nodejs=18
mkdir "$scratch/node"
ln -s "$oldest/bin/node" "$scratch/node"
export PATH="$scratch/node:$PATH"

# The job `debian-13` compiles each file of the chapters alone, so here they can be joined.
configure . build -DSTEPS_JOIN_CHAPTERS=ON
# shellcheck disable=SC2119  # With no option, it runs every test.
STEPS_DEVICE=pocl STEPS_FAIL_EVERY_CALL=6 run_tests

# Only what other jobs cover, and the cases on files from outside, may be skipped.
if skipped_tests "$scratch/log" | grep -v -E -e "$beyond_pocl" -e 'the real model' -e PngSuite; then
    fail "the tests above were skipped" 1
fi

# Past a limit, a size or a picture's header is refused before memory is taken for it.
printf 'P5 40000 40000 255\n' >"$scratch/huge.pgm"
capped=(prlimit --as=$((2 << 30)))
expect 2 limit "${capped[@]}" "$root/build/bin/02_vector_add" --size 2000000000
expect 2 limit "${capped[@]}" "$root/build/bin/04_matrix_multiply" --m 99999 --n 99999 --k 1
expect 2 limit "${capped[@]}" "$root/build/bin/05_image_filter" --input huge.pgm
