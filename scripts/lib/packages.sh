# shellcheck shell=bash
# Installing packages, with apt, Homebrew or conda.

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

# A desktop's automatic updates may be holding the lock.
apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 "$@"
}

# One unreachable source fails the update, though the others may hold all that is needed.
apt_update() {
    apt_get update -qq >&2 || say "apt-get update failed; trying the lists at hand."
}

# Prints those of the Debian packages that are not installed.
apt_missing() {
    local package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            echo "$package"
    done
}

# Installs those of the Debian packages that are missing, and says which.
apt_install() {
    local missing log
    mapfile -t missing < <(apt_missing "$@")
    [[ ${#missing[@]} -gt 0 ]] || return 0
    say "Installing with apt: ${missing[*]}"
    [[ $(id -u) == 0 ]] || command -v sudo >/dev/null ||
        fail "this needs root, and sudo is missing. As root, run: apt install ${missing[*]}"
    apt_update
    log=$(apt_get install -y -q --no-install-recommends "${missing[@]}" 2>&1) ||
        fail "apt could not install them:"$'\n'"$log"
}

# Like apt_install, but a failure only returns false. A package that this release lacks is found
# out without root, so that no later run asks for a password because of it.
apt_try_install() {
    local package
    [[ -n $(apt_missing "$@") ]] || return 0
    [[ -n $(apt-get indextargets) ]] || (apt_update) || return 1 # A container has no lists yet.
    for package in $(apt_missing "$@"); do
        [[ $(apt-cache madison "$package") == *Packages* ]] || return 1
    done
    (apt_install "$@")
}

has_homebrew() {
    [[ $(uname -s) == Darwin ]] && command -v brew >/dev/null
}

# Installs those of the Homebrew packages that are missing, and says which.
brew_install() {
    local package installed missing=()
    installed=$(brew list --formula -1)
    for package in "$@"; do
        grep -q -x -F "$package" <<<"$installed" || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    say "Installing with Homebrew: ${missing[*]}"
    brew install "${missing[@]}" >&2 || fail "Homebrew could not install them."
}

has_node() {
    command -v npm >/dev/null && command -v node >/dev/null &&
        [[ $(node -p 'parseInt(process.versions.node)') -ge 18 ]]
}

# conda_create PREFIX PACKAGE...: installs conda-forge packages into a folder of their own. CI's jobs
# run side by side and share conda's downloads, so they take turns.
conda_create() {
    local prefix=$1 tool
    shift
    for tool in micromamba mamba conda; do
        command -v "$tool" >/dev/null || continue
        mkdir -p "$(dirname "$prefix")"
        flock "$(dirname "$prefix")" \
            "$tool" create -y -q -p "$prefix" --override-channels -c conda-forge "$@" >&2 && return
        rm -rf "$prefix"
        fail "$tool could not install $*."
    done
    fail "installing $* needs micromamba, mamba or conda. Install one, and run this again."
}
