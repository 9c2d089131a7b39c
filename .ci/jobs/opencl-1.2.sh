# shellcheck shell=bash
# What macOS has: Clang, libc++, the newest fmt and CLI11, and the API of OpenCL 1.2 alone.
# The chapters and the tools are built, from a path with a space.
source .ci/lib.sh

# Debian 12's own libc++ has no std::ranges. Release 17 needs Clang 15.
packages="$root/.runtimes/libcxx"
[[ -d $packages ]] || conda_create "$packages" libcxx=17 libcxx-devel=17 fmt cli11 doctest

# Libraries that were built with GCC's standard library cannot be linked: fmt, and most peers.
compile_fmt "$scratch/fmt.o" clang++-15 -nostdinc++ -isystem "$packages/include/c++/v1" \
    -isystem "$packages/include"
copy_checkout "$scratch/course"
build="$scratch/course/build"
configure "$scratch/course" "$build" -DCMAKE_CXX_COMPILER=clang++-15 -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG= -DSTEPS_OPENCL_VERSION=120 -DSTEPS_BUILD_TESTS=OFF \
    -DCMAKE_CXX_FLAGS="-nostdinc++ -isystem '$packages/include/c++/v1'" \
    -DCMAKE_CXX_STANDARD_LIBRARIES="-stdlib=libc++ -L'$packages/lib' '$scratch/fmt.o'" \
    -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld \
    -DCMAKE_BUILD_RPATH="$packages/lib" -DSTEPS_BENCH_WITHOUT="CUDA;CLBlast;OpenCV;TBB" \
    -Dfmt_ROOT="$packages" -DCLI11_ROOT="$packages" -Ddoctest_ROOT="$packages" "${unity[@]}"
# The tools ask for -Og, which in Clang takes as long as -O1. This variable removes that option.
CCC_OVERRIDE_OPTIONS='#x-Og' compile "$build"
expect 0 libc++.so ldd "$build/bin/exercises"

if nm -D --undefined-only "$build"/bin/* | grep -E '@OPENCL_[23]'; then
    fail "the calls above are newer than OpenCL 1.2" 1
fi
for chapter in "${chapters[@]}"; do
    expect_short_pass "$build/bin/$chapter"
done
for chapter in 06_device_enqueue 14_adaptive_mandelbrot; do
    expect 77 unsupported "$build/bin/$chapter" --mode device
    expect 77 unsupported "$build/bin/$chapter" --mode device --force
done
for chapter in 15_sub_groups 16_shared_virtual_memory 17_program_binaries; do
    expect 77 "OpenCL 1.2 alone" "$build/bin/$chapter" --require
done

# This copy has none of npm's packages, so it has no simulator, and must mark nothing as solved.
solution=$(echo "$root"/chapters/02_*/exercises/*_scale_add/solution.cl)
expect 77 scripts/run "$build/bin/exercises" check scale_add --file "$solution"
expect 77 scripts/run "$build/bin/inspect" -- "$build/bin/02_vector_add"

# Homebrew keeps each OpenCL package in a folder that CMake does not search. A stand-in names them.
kegs="$scratch/kegs"
mkdir -p "$kegs"/{bin,opencl-headers/share/cmake,opencl-{,clhpp-}headers/include/CL}
cp /usr/include/CL/*.h "$kegs/opencl-headers/include/CL"
cp -R /usr/share/cmake/OpenCLHeaders "$kegs/opencl-headers/share/cmake"
cp /usr/include/CL/opencl.hpp "$kegs/opencl-clhpp-headers/include/CL"
cat >"$kegs/bin/brew" <<BREW
#!/bin/sh
case \$1 in
--prefix) shift && printf '$kegs/%s\\n' "\$@" ;;
list) printf '%s\\n' cmake ninja opencl-clhpp-headers cli11 libpng jpeg-turbo doctest ;;
install) echo "brew \$* ran" ;;
esac
BREW
chmod +x "$kegs/bin/brew"
PATH="$kegs/bin:$PATH" expect 0 "OpenCL-Headers ($kegs/opencl-headers/" \
    cmake -S "$root/chapters/01_device_query" -B brewed -DAPPLE=ON
expect 0 "=$kegs/opencl-clhpp-headers/include" grep STEPS_OPENCL_HPP_DIR brewed/CMakeCache.txt

# On a stand-in for macOS, which has no apt, set-up asks Homebrew for just what is missing.
printf '#!/bin/sh\necho Darwin\n' >"$kegs/bin/uname"
chmod +x "$kegs/bin/uname"
ln -s /usr/bin/{bash,dirname,grep,sort,touch} "$kegs/bin"
expect 0 "brew install opencl-headers fmt ran" env PATH="$kegs/bin" "$scratch/course/scripts/setup"
expect 0 "brew install nlohmann-json utf8proc ran" env PATH="$kegs/bin" "$scratch/course/scripts/setup"
