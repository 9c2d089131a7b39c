# shellcheck shell=bash
# What every script needs: the checkout's root, messages, installing packages and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
source "$root/scripts/lib/packages.sh"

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

# The chapters' names, in order. Most locales would sort 08b_... before 08_...
chapters=()
while read -r list; do
    list=${list%/*}
    chapters+=("${list##*/}")
done < <(printf '%s\n' "$root"/chapters/*/CMakeLists.txt | LC_ALL=C sort)

# set_up [OPTION...]: scripts/setup, whose advice is given only before the first build.
set_up() {
    if [[ -d $root/build/bin ]]; then
        "$root/scripts/setup" --quiet "$@"
    else
        "$root/scripts/setup" "$@"
    fi
}

processors() {
    getconf _NPROCESSORS_ONLN
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1) || fail "this failed: $*"$'\n'"$log"
}

# Installs the packages that package-lock.json pins, unless they are there already.
npm_install() {
    [[ ! $root/node_modules -nt $root/package-lock.json ]] || return 0
    say "Installing with npm, into node_modules/"
    # A broken download must not look like a finished one.
    (cd "$root" && quietly npm ci --no-audit --no-fund) || { rm -rf "$root/node_modules" && exit 3; }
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
