# shellcheck shell=bash
# Intel's CPU runtime: a device with device enqueue, sub-groups and SPIR-V, on any x86-64 Linux.
# It lives in one folder of the checkout, and the system is left as it was.

intel_prefix="${root:?source common.sh first}/.runtimes/intel"
intel_vendors="$intel_prefix/etc/OpenCL/vendors"

has_intel() {
    compgen -G "$intel_vendors/*.icd" >/dev/null
}

install_intel() {
    has_intel && return
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "Intel's CPU runtime needs Linux on x86-64."
    say "Installing Intel's CPU runtime (conda-forge's intel-opencl-rt) into .runtimes/intel."
    say "It takes about 600 MB. It is proprietary, under the Intel End User License Agreement for"
    say "Developer Tools, whose text it puts in .runtimes/intel/licensing. To remove it, delete"
    say "the folder."
    if [[ -t 0 && -z ${CI:-} ]]; then
        local answer
        read -r -p "Go on? [y/N] " answer
        [[ $answer == [yY]* ]] || fail "Nothing was installed."
    fi
    conda_create "$intel_prefix" intel-opencl-rt
}

# The runtime needs a newer libstdc++ than some systems have, and a newer TBB than the benchmark may
# link. Only these are put on the search path: the whole folder would also replace the OpenCL loader.
use_intel_libraries() {
    local newer="$intel_prefix/newer" library system theirs
    mkdir -p "$newer"
    for library in libstdc++.so.6 libtbb.so.12; do
        system=$(readlink -f "$("${CXX:-c++}" -print-file-name="$library")")
        theirs=$(readlink -f "$intel_prefix/lib/$library")
        if [[ $(printf '%s\n' "${system##*/}" "${theirs##*/}" | sort -V | tail -n 1) != "${theirs##*/}" ]]; then
            rm -f "$newer/$library"
        elif [[ ! -e $newer/$library ]]; then
            ln -sf "../lib/$library" "$newer/"
        fi
    done
    export LD_LIBRARY_PATH="$newer${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
}

# Makes Intel's runtime the only driver that the loader sees.
use_only_intel() {
    use_intel_libraries
    export OCL_ICD_VENDORS="$intel_vendors/" # The loader that CUDA installs needs the last slash.
    unset STEPS_DEVICE OCL_ICD_FILENAMES
}

# Lets the loader see Intel's runtime, if it is installed, beside the system's drivers.
add_intel_to_drivers() {
    has_intel && [[ -z ${OCL_ICD_VENDORS:-} ]] || return 0
    use_intel_libraries
    local vendors="$root/build/vendors" icd
    rm -rf "$vendors"
    mkdir -p "$vendors"
    for icd in /etc/OpenCL/vendors/*.icd "$intel_vendors"/*.icd; do
        [[ ! -e $icd ]] || cp "$icd" "$vendors/"
    done
    export OCL_ICD_VENDORS="$vendors/"
}
