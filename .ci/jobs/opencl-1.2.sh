# shellcheck shell=bash
# What macOS has: Clang, and the API of OpenCL 1.2 alone.
source .ci/lib.sh

apt_install clang
build="$scratch/build"
configure . "$build" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG= -DSTEPS_OPENCL_VERSION=120 -DSTEPS_BUILD_TESTS=OFF \
    -DSTEPS_BUILD_TOOLS=OFF
compile "$build"

if nm -D --undefined-only "$build"/bin/* | grep -E '@OPENCL_[23]'; then
    fail "the calls above are newer than OpenCL 1.2" 1
fi
for chapter in 06_device_enqueue 14_adaptive_mandelbrot; do
    expect 0 PASS "$build/bin/$chapter"
    expect 77 unsupported "$build/bin/$chapter" --mode device
    expect 77 unsupported "$build/bin/$chapter" --mode device --force
done
