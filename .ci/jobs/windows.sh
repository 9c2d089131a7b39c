# shellcheck shell=bash
# The preset for Windows, with MinGW in place of MSVC and vcpkg. Its programs run under Wine, which
# passes OpenCL 1.2 on to PoCL.
source .ci/lib.sh

packages="$root/.runtimes/windows"
[[ -d $packages ]] ||
    CONDA_SUBDIR=win-64 CONDA_OVERRIDE_WIN=10 conda_create "$packages" fmt libjpeg-turbo libpng zlib

# Headers are the same on every system, and an import library is only a list of names.
headers="$scratch/headers"
mkdir -p "$headers/include" "$headers/lib" "$headers/share/cmake"
cp -R /usr/include/{CL,CLI} "$headers/include"
cp -R /usr/share/cmake/CLI11 "$headers/share/cmake"
{ echo EXPORTS && grep -o '^cl[A-Z][A-Za-z0-9]*' /usr/include/CL/cl.h; } >"$scratch/OpenCL.def"
x86_64-w64-mingw32-dlltool -d "$scratch/OpenCL.def" -D OpenCL.dll -l "$headers/lib/libOpenCL.a"

# GNU's linker and archiver take many seconds over each Windows program or library, and LLVM's
# take a fraction of one. This launcher drops the compiler's name, and has Clang link instead.
compiler=x86_64-w64-mingw32-g++-posix
cat >"$scratch/link" <<END
#!/bin/sh
shift
exec clang++ --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread \\
    -L"$(dirname "$("$compiler" -print-libgcc-file-name)")" "$scratch/fmt.o" "\$@"
END
chmod +x "$scratch/link"

# The packages were built by MSVC. C libraries link across compilers, but fmt is C++.
compile_fmt "$scratch/fmt.o" "$compiler" -isystem "$packages/Library/include"
build="$scratch/build"
configure . "$build" --preset windows -DCMAKE_TOOLCHAIN_FILE= \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER="$compiler" \
    -DCMAKE_CXX_LINKER_LAUNCHER="$scratch/link" \
    -DCMAKE_AR=/usr/bin/llvm-ar -DCMAKE_RANLIB=/usr/bin/llvm-ranlib \
    -DCMAKE_{FIND_ROOT,PREFIX}_PATH="$packages/Library;$headers" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
    -DOpenCL_LIBRARY="$headers/lib/libOpenCL.a" -DCMAKE_CXX_FLAGS=-UFMT_SHARED \
    -DCMAKE_CXX_FLAGS_RELEASE= -DCMAKE_EXE_LINKER_FLAGS="-static-libgcc -static-libstdc++" \
    "${unity[@]}"
compile "$build"

cp "$packages"/Library/bin/{libpng16,jpeg8,zlib}.dll /usr/x86_64-w64-mingw32/lib/libwinpthread-1.dll \
    "$build/bin"
wait_for_main_jobs # Wine waits only five minutes for its first start.
# Wine needs its preloader, which Debian packs separately. Without it, the heap's random place can
# cover an address that Windows programs need, and about one start in a hundred fails.
[[ -x /usr/lib/wine/wine64-preloader ]] || fail "Wine's preloader is not installed" 1
export WINEPREFIX="$scratch/wine" WINEDEBUG=-all,err+all WINEDLLOVERRIDES="mscoree,mshtml="
export LC_ALL=C.UTF-8
for chapter in "${chapters[@]}"; do
    expect_short_pass wine "$build/bin/$chapter.exe"
done
expect 0 PASS wine "$build/bin/05_image_filter.exe" --input mandelbrot.png --output "żółw 写真.png"
expect 0 PASS wine "$build/bin/05_image_filter.exe" --input "żółw 写真.png" --output "żółw 写真.png"
head -c 2000 "$scratch/żółw 写真.png" >"$scratch/cut.png"
expect 2 "cut off" wine "$build/bin/05_image_filter.exe" --input cut.png
expect 77 unsupported wine "$build/bin/06_device_enqueue.exe" --mode device
# This is the one build without the libraries that read a model's files.
expect 3 nlohmann-json wine "$build/bin/23_language_model.exe" --model anywhere
expect 0 vecadd wine "$build/bin/bench.exe" --help
wineserver --kill || true
