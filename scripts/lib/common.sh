# shellcheck shell=bash
# What every script needs: the checkout's root, messages, installing packages and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() {
    printf '%s\n' "$*" >&2
}

# fail MESSAGE [EXIT_CODE]
fail() {
    say "error: $1"
    exit "${2:-3}"
}

# Prints the comment at the top of the calling script.
print_help() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

as_root() {
    if [[ $(id -u) == 0 ]]; then
        "$@"
    else
        command -v sudo >/dev/null || fail "this needs root, and sudo is missing. As root, run: $*"
        sudo "$@"
    fi
}

# Installs those of the Debian packages that are missing, and says which.
apt_install() {
    local package missing=() log
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    say "Installing with apt: ${missing[*]}"
    # One unreachable source fails the update, though the others may hold all that is needed.
    as_root apt-get update -qq >&2 || say "apt-get update failed; trying the lists at hand."
    log=$(as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -q --no-install-recommends "${missing[@]}" 2>&1) ||
        fail "apt could not install them:"$'\n'"$log"
}

# conda_create PREFIX PACKAGE...: installs conda-forge packages into a folder of their own.
conda_create() {
    local prefix=$1 tool
    shift
    for tool in micromamba mamba conda; do
        command -v "$tool" >/dev/null || continue
        mkdir -p "$(dirname "$prefix")"
        "$tool" create -y -q -p "$prefix" --override-channels -c conda-forge "$@" >&2 && return
        rm -rf "$prefix"
        fail "$tool could not install $*."
    done
    fail "installing $* needs micromamba, mamba or conda. Install one, and run this again."
}

processors() {
    getconf _NPROCESSORS_ONLN
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1) || fail "this failed: $*"$'\n'"$log"
}

# build TARGET...: configures build/ if need be, then builds the targets.
build() {
    if [[ ! -e $root/build/build.ninja && ! -e $root/build/Makefile ]]; then
        local generator=()
        if [[ ! -e $root/build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
            generator=(-G Ninja)
        fi
        cmake -S "$root" -B "$root/build" ${generator[@]+"${generator[@]}"} >&2 ||
            fail "CMake could not set up the build."
    fi
    local command=(cmake --build "$root/build" --parallel "$(processors)" --target "$@")
    if [[ -t 2 ]]; then
        "${command[@]}" >&2 || fail "the build failed."
    else
        quietly "${command[@]}"
    fi
}
