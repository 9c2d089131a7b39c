# shellcheck shell=bash
# The ways to take the course away: the archive, the two example projects, and one chapter on its own.
source .ci/lib.sh

# example NAME WAY CMAKE_OPTION...: copies docs/NAME, builds it without optimising, and runs it.
example() {
    local copy="$scratch/$1 $2"
    cp -R "docs/$1" "$copy"
    configure "$copy" "$copy/build" -DCMAKE_CXX_FLAGS_RELEASE= "${unity[@]}" "${@:3}"
    compile "$copy/build"
    expect 0 PASS "$copy/build/$1"
}

# The starter links only steps::common, so it must not need the picture libraries.
no_pictures=(-DCMAKE_DISABLE_FIND_PACKAGE_{PNG,JPEG}"=ON")

wait_for_main_jobs
quietly cpack --config build/CPackConfig.cmake -B "$scratch/archive"
mkdir "$scratch/installed"
tar -x -f "$scratch"/archive/*.tar.gz -C "$scratch/installed" --strip-components 1
if grep -r -l -F "$root" "$scratch/installed" --include '*.cmake'; then
    fail "the installed files above point into the checkout" 1
fi
# The job `tests` has run these very programs. Here they must only find their libraries.
for chapter in "${chapters[@]}"; do
    expect 0 --device "$scratch/installed/bin/$chapter" --help
done
expect 0 PASS "$scratch/installed/bin/05_image_filter"
example starter found -DCMAKE_PREFIX_PATH="$scratch/installed" "${no_pictures[@]}"
example components found -DCMAKE_PREFIX_PATH="$scratch/installed"

copy_checkout "$scratch/course"
git -C "$scratch/course" init -q -b main
git -C "$scratch/course" add -A
git -C "$scratch/course" -c user.name=CI -c user.email=ci@example.org commit -q -m Copy
example components fetched -DSTEPS_GIT_URL="file://$scratch/course"
example starter fetched -DSTEPS_GIT_URL="file://$scratch/course" "${no_pictures[@]}"
if ninja -C "$scratch/starter fetched/build" -t targets all | grep -E 'tests/|tools/'; then
    fail "FetchContent brought in the targets above" 1
fi
if (cd "$scratch/starter fetched/build" && find . -name '*.o') | grep -E 'chapters/|/image/'; then
    fail "a project that links only steps::common compiled the files above" 1
fi

# A chapter built alone and installed still runs once its source and build folders are gone.
configure "$scratch/course/chapters/04_matrix_multiply" "$scratch/alone" -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG= "${unity[@]}"
compile "$scratch/alone"
quietly cmake --install "$scratch/alone" --prefix "$scratch/one chapter"
for chapter in "${chapters[@]}"; do
    configure "$scratch/course/chapters/$chapter" "$scratch/configured/$chapter"
done
rm -rf "$scratch/course" "$scratch/alone"
expect 0 PASS "$scratch/one chapter/bin/04_matrix_multiply"

# Debian has no package of Khronos's loader, so a stand-in for its CMake files tests that branch.
mkdir "$scratch/khronos"
cat >"$scratch/khronos/OpenCLICDLoaderConfig.cmake" <<'CMAKE'
add_library(OpenCL::OpenCL INTERFACE IMPORTED)
target_link_libraries(OpenCL::OpenCL INTERFACE OpenCL::Headers -lOpenCL)
CMAKE
first=(cmake -S "$root/chapters/01_device_query")
expect 0 "loader: Khronos's" "${first[@]}" -B theirs -DOpenCLICDLoader_DIR="$scratch/khronos"
expect 0 "headers: the system's" "${first[@]}" -B system -DCMAKE_DISABLE_FIND_PACKAGE_OpenCLHeaders=ON
expect 1 "apt install libfmt-dev" "${first[@]}" -B lacking -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON
