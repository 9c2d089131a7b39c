# shellcheck shell=bash
# The README's first command on a bare Debian 13, which has GCC 14, a newer PoCL, Mesa's Rusticl
# and no Oclgrind.
source .ci/lib.sh

# A side job's priority is so low that a long download could time out. This undoes it.
normally=(nice -n -19)

tree="$(dirname "$scratch")/debian-13" # debootstrap takes no path with a space.
quietly "${normally[@]}" unshare --mount debootstrap --variant=minbase trixie "$tree"
echo force-unsafe-io >"$tree/etc/dpkg/dpkg.cfg.d/throwaway" # Do not wait for the disk.
copy_checkout "$tree/course"

# in_tree COMMAND...: runs in the tree's checkout. The mounts are private and end with the command,
# so removing the tree cannot reach the real /dev.
in_tree() {
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --mount sh -e -c '
        for folder in proc sys dev; do mount --rbind "/$folder" "$0/$folder"; done
        exec chroot "$0" env -i -C /course HOME=/root PATH=/usr/sbin:/usr/bin "$@"' "$tree" "$@"
}

# npm must trust what this machine trusts, in case a proxy stands before the registry.
cp /etc/ssl/certs/ca-certificates.crt "$tree/trusted.crt"
expect 0 "Installing with npm" in_tree npm_config_cafile=/trusted.crt "${normally[@]}" scripts/setup

# This is the one build that compiles each file of every chapter alone, and with no precompiled
# header. A unity build or such a header would hide a missing #include.
quietly in_tree cmake -B build -G Ninja -DSTEPS_WARNINGS_AS_ERRORS=ON \
    -DCMAKE_CXX_FLAGS_RELEASE= -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
quietly in_tree ninja -C build -j "$(processors)" "${chapters[@]}"
wait_for_main_jobs

# every_chapter_passes COMMAND...: scripts/run would also accept a chapter that is skipped.
every_chapter_passes() {
    in_tree "$@" | tee "$scratch/log"
    [[ $(grep -c ' PASS' "$scratch/log") == "${#chapters[@]}" ]] || fail "a chapter did not pass" 1
}
# This PoCL prints a count of a kernel's warnings into the reader's terminal, so none may occur.
every_chapter_passes POCL_EXTRA_BUILD_FLAGS=-Werror scripts/run

# The checker judges kernels and host code, and chapter 8b's exercises by their costs. Unlike Debian
# 12's, this PoCL runs the exercises on sub-groups.
expect 1 FAIL in_tree build/bin/exercises check read_back
expect 1 FAIL in_tree build/bin/exercises check pad_tile
for folder in chapters/{{08b,15}_*/exercises/[0-9]*,*/exercises/*_read_back}; do
    exercise=${folder##*/}
    expect 0 PASS in_tree build/bin/exercises check "${exercise#*_}" --file "$folder"/solution.*
done

# The inspector needs no other driver.
expect 0 "Kernels really enqueue kernels" in_tree OCL_ICD_VENDORS=/none \
    build/bin/inspect -- build/bin/06_device_enqueue --mode device --size 1009

quietly in_tree DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends mesa-opencl-icd
every_chapter_passes RUSTICL_ENABLE=llvmpipe scripts/run --device rusticl

# Rusticl's own cache misses a change of an included file, and each way to build must still see it.
# sees_included_file KERNEL RIGHT WRONG: RIGHT, a part of the kernel, moves into such a file.
sees_included_file() {
    local run=(in_tree RUSTICL_ENABLE=llvmpipe "build/bin/${1%/*}" --device rusticl --kernel-dir /edited)
    local source
    source=$(<"kernels/$1")
    mkdir -p "$tree/edited/${1%/*}"
    printf '#include "/edited/part.h"\n%s\n' "${source/"$2"/ANSWER}" >"$tree/edited/$1"
    echo "#define ANSWER $2" >"$tree/edited/part.h"
    expect 0 PASS "${run[@]}"
    echo "#define ANSWER $3" >"$tree/edited/part.h"
    expect 1 WRONG "${run[@]}"
}
sees_included_file 02_vector_add/vector_add.cl 'a[i] + b[i]' 'a[i]'
sees_included_file 03_matrix_add/matrix_add.cl 'a[i] + b[i]' 'a[i]'
sees_included_file 17_program_binaries/01_fibonacci.cl result.y result.x

# Rusticl's get_sub_group_size() is wrong in a partial sub-group. An answer may still use it.
check=(in_tree RUSTICL_ENABLE=llvmpipe STEPS_DEVICE=rusticl scripts/run exercises check)
expect 1 FAIL "${check[@]}" smallest_of_group
sed 's/other += lanes/other += get_sub_group_size()/' chapters/15_*/exercises/2_*/solution.cl \
    >"$(find "$tree/course/workspace" -type f -name smallest_of_group.cl)"
expect 0 PASS "${check[@]}" smallest_of_group
