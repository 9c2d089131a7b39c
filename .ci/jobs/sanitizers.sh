# shellcheck shell=bash
# The chapters and the readers of files, under Clang's address and undefined-behaviour sanitizers.
source .ci/lib.sh

build="$scratch/build"
configure . "$build" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG=-g1 -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -DSTEPS_BUILD_TOOLS=OFF \
    -DCMAKE_CXX_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all" "${unity[@]}"
compile "$build" "${chapters[@]}" image_test model_files_test

wait_for_main_jobs # They fill PoCL's kernel cache, and CTest has a time limit.

# PoCL's compiler leaks. Suppressing that would hide our own leaks too, so a run that leaks is
# repeated. It has filled PoCL's kernel cache, and the second run counts.
export STEPS_DEVICE=pocl
clean() {
    local first
    if first=$(expect_short_pass "$build/bin/$1" "${@:2}" 2>&1); then
        say "$first"
    else
        [[ $first == *"detected memory leaks"* ]] || fail "$first" 1
        expect_short_pass "$build/bin/$1" "${@:2}"
    fi
}
for chapter in "${chapters[@]}"; do
    if [[ $chapter == 07_debugging ]]; then
        clean "$chapter" --fixed-only # A build that fails is never cached.
        ASAN_OPTIONS=detect_leaks=0 expect 0 PASS "$build/bin/$chapter"
    else
        clean "$chapter"
    fi
done
clean 05_image_filter --variant image --input mandelbrot.png --output blurred.png

# The picture readers, on every good and damaged file that the tests make.
ctest --test-dir "$build" -R '^image:' --output-on-failure --no-tests=error \
    --parallel "$(processors)"

# The readers of a model's files, likewise. These cases run no kernel.
"$build/tests/model_files_test" --source-file='*load_test*,*tokenizer_test*'
