# shellcheck shell=bash
# What the jobs share. Each runs from the checkout's root.
source scripts/lib/common.sh

# Has a space in its name, so that every job also tests such paths.
scratch="$(mktemp -d)/with space"
mkdir "$scratch"
trap 'rm -rf --one-file-system "$(dirname "$scratch")"' EXIT

# configure SOURCE_DIR BUILD_DIR [CMAKE_OPTION...]
configure() {
    quietly cmake -S "$1" -B "$2" -G Ninja -DSTEPS_WARNINGS_AS_ERRORS=ON "${@:3}"
}

# With these options, the files of each target are compiled as one, which takes half the time. The
# job `debian-13` compiles each file alone.
# shellcheck disable=SC2034  # The jobs use it.
unity=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

# compile BUILD_DIR [TARGET...]
compile() {
    quietly ninja -C "$1" -j "$(processors)" "${@:2}"
}

# compile_fmt OBJECT COMPILER [OPTION...]: for a compiler that cannot link the packaged library.
# FMT_HEADER_ONLY would compile all this again in every file, which doubles the time of a build.
compile_fmt() {
    "${@:2}" -std=c++20 -fPIC -x c++ -c -o "$1" - <<'CPP'
#include <fmt/format-inl.h>
namespace fmt::detail {
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
}
CPP
}

# copy_checkout DIR: the tracked files, as they are now.
copy_checkout() {
    mkdir -p "$1"
    git ls-files -z | tar -c --null -T - | tar -x -C "$1"
}

# expect EXIT_CODE TEXT COMMAND...: runs in the scratch folder, and must end so and print TEXT.
expect() {
    local code=0 output
    output=$(cd "$scratch" && "${@:3}" 2>&1) || code=$?
    [[ $code == "$1" && $output == *"$2"* ]] ||
        fail "expected exit code $1 and \"$2\" from: ${*:3}"$'\n'"$output"$'\n'"exit code $code" 1
    say "ok  ${*:3}"
}

# expect_short_pass COMMAND... PROGRAM: a chapter passes. Without optimisation the references of the
# projects are slow, so those that go in steps take fewer.
expect_short_pass() {
    case ${!#} in
    *_heat* | *_neural_picture*) expect 0 PASS "$@" --steps 100 ;;
    *_sparse_matrix*) expect 0 PASS "$@" --iterations 10 ;;
    *) expect 0 PASS "$@" ;;
    esac
}

# In the name of each test that needs what PoCL lacks and Intel's runtime has.
# shellcheck disable=SC2034  # The jobs use it.
beyond_pocl='real (device enqueue|sub-groups|SPIR-V)'

# Until the main jobs of .ci/run have ended, a side job gets almost no processor time for minutes on
# end. That does no harm to a build, but a step with a time limit must come after this call.
wait_for_main_jobs() {
    while [[ -e "${results:?}/main jobs run" ]]; do
        sleep 1
    done
}

# skip_job REASON: ends the job, which .ci/run lists as skipped. An exit code could not say that,
# since a chapter that ends with 77 by mistake must fail its job.
skip_job() {
    printf '%s\n' "$1" >"${results:?}/${job:?}.skipped"
    exit 0
}

# run_tests OPTION...: scripts/test, with its output kept in $scratch/log. It ends with the output of
# the tests that failed, since .ci/run repeats only the end.
run_tests() {
    "$root/scripts/test" "$@" | tee "$scratch/log" && return
    awk '/^ *(Start +[0-9]+:|[0-9]+\/[0-9]+ Test )/ { left = /\*\*\*(Failed|Timeout|Exception)/ ? 25 : 0 }
        left-- > 0' "$scratch/log"
    sed -n '/^The following tests FAILED/,$p' "$scratch/log"
    exit 1
}

# skipped_tests CTEST_LOG
skipped_tests() {
    sed -n 's/^[[:space:]]*[0-9]* - \(.*\) (Skipped).*/\1/p' "$1"
}
