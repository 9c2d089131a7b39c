# shellcheck shell=bash
# Everything built by Clang from a path with a space, and run under the address and
# undefined-behaviour sanitizers.
source .ci/lib.sh

apt_install clang libclang-rt-dev
copy_checkout "$scratch/course"
build="$scratch/course/build"
configure "$scratch/course" "$build" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG=-g1 -DSTEPS_BENCH_WITHOUT=CUDA \
    -DCMAKE_CXX_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all"
compile "$build"

# PoCL's compiler leaks. Suppressing that would hide our own leaks too, so the first run only fills
# PoCL's kernel cache, and the second counts.
export STEPS_DEVICE=pocl
clean() {
    ASAN_OPTIONS=detect_leaks=0 expect 0 PASS "$build/bin/$1" "${@:2}"
    expect 0 PASS "$build/bin/$1" "${@:2}"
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
