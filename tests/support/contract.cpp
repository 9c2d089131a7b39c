#include "support/contract.hpp"

#include <algorithm>
#include <regex>

#include <steps/device.hpp>
#include <steps/system.hpp>

#include "support/features.hpp"

namespace steps::test {
namespace {

const Chapter chapter = chapter_under_test();

Run run_small(const Words& more = {}, const Setting& setting = {}) {
    return run_program(chapter.name, join(chapter.small_run, more), setting);
}

/// Passes each of the chapter's kernel files, in the copy, through `edit`.
template <class Edit>
void edit_kernels(const KernelCopy& kernels, Edit edit) {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator{kernels.path() / chapter.name}) {
        if (file.is_regular_file()) {
            write_file(file.path(), edit(read_file(file.path())));
        }
    }
}

TEST_CASE("passes with no options from any folder") {
    const ScratchDir folder;
    check_passes(run_program(chapter.name, {}, {.directory = folder.path()}));
}

TEST_CASE("--help lists the options and needs no driver") {
    const ScratchDir no_drivers;
    const Run run = run_program(chapter.name, {"--help"},
                                {.environment = {"OCL_ICD_VENDORS=" + no_drivers.text() + "/"}});
    INFO(run.transcript());
    CHECK(run.exit_code == 0);
    for (const std::string& option : join({"--device"}, chapter.size_options)) {
        CHECK(contains(run.out, option));
    }
}

TEST_CASE("with no driver it says what to install") {
    const ScratchDir no_drivers;
    const Run run = run_small({}, {.environment = {"-u", "OCL_ICD_FILENAMES",
                                                   "OCL_ICD_VENDORS=" + no_drivers.text() + "/"}});
    check_refuses(run, 3, "found no driver");
    CHECK(contains(run.err, "pocl"));
}

TEST_CASE("an unknown device is refused with a list of the real ones") {
    check_refuses(run_small({"--device", "no such device"}), 3, describe(list_devices().front()));
}

TEST_CASE("unknown options and nonsense sizes are refused") {
    check_refuses(run_program(chapter.name, {"--no-such-option"}), 2, "--no-such-option");
    for (const std::string& option : chapter.size_options) {
        for (const char* size : {"0", "-1", "abc", "12x", "2147483648", "18446744073709551617"}) {
            check_refuses(run_program(chapter.name, {option, size}), 2, option);
        }
    }
}

TEST_CASE("a size that the device cannot hold is refused with the limit" *
          doctest::skip(chapter.huge_run.empty())) {
    NEEDS_OCLGRIND();
    check_refuses(
        run_under_oclgrind(chapter.name, chapter.huge_run, {"--global-mem-size", "16777216"}), 2,
        "limit");
}

TEST_CASE("a folder with none of its kernel files is refused" *
          doctest::skip(!chapter.has_kernels)) {
    const ScratchDir empty;
    check_refuses(run_small({"--kernel-dir", empty.text()}), 2, chapter.name);
}

TEST_CASE("a folder with one kernel file is used and the run names that file" *
          doctest::skip(!chapter.has_kernels)) {
    const KernelCopy kernels;
    const std::string out = run_small({"--kernel-dir", kernels.text()}).out;
    const std::string label = "Kernel file: ";
    REQUIRE_MESSAGE(contains(out, label), out);
    const std::size_t start = out.rfind(label) + label.size();
    const std::filesystem::path used = to_path(out.substr(start, out.find('\n', start) - start));

    const ScratchDir folder;
    const std::filesystem::path only = folder.path() / used.lexically_relative(kernels.path());
    std::filesystem::create_directories(only.parent_path());
    std::filesystem::copy_file(used, only);
    const Run run = run_small({"--kernel-dir", folder.text()});
    check_passes(run, label + to_text(only));
    CHECK(run.out.find(label) == run.out.rfind(label));
}

TEST_CASE("output that cannot be written is an error") {
    SKIP_UNLESS(std::filesystem::exists("/dev/full"), "this system has no /dev/full");
    check_refuses(run_into_full_disk(chapter.name, chapter.small_run), 3, "standard output");
}

TEST_CASE("a kernel cache that cannot be written is named" * doctest::skip(!chapter.has_kernels)) {
    NEEDS_POCL();
    const ScratchDir folder;
    write_file(folder.path() / "file", "");
    check_refuses(run_small({}, {.environment = {"POCL_CACHE_DIR=" + folder.text("file/cache")}}),
                  3, "POCL_CACHE_DIR");
}

TEST_CASE("a typo in a kernel is reported by file and line" * doctest::skip(!chapter.has_kernels)) {
    const KernelCopy kernels;
    edit_kernels(kernels, [](const std::string& source) { return "\n\ntypo_t x;\n" + source; });
    const Run run = run_small({"--kernel-dir", kernels.text()});
    check_refuses(run, 3, "typo_t");

    const std::filesystem::recursive_directory_iterator files{kernels.path() / chapter.name};
    CHECK_MESSAGE(std::any_of(begin(files), end(files),
                              [&](const auto& file) {
                                  return contains(run.err, to_text(file.path().filename()) + ":3:");
                              }),
                  run.transcript());
}

TEST_CASE("kernels that do nothing fail" * doctest::skip(!chapter.has_kernels)) {
    const KernelCopy kernels;
    edit_kernels(kernels, [](const std::string& source) {
        return std::regex_replace(source, std::regex{R"(__kernel\b[^{]*\{)"}, "$& return;");
    });
    check_fails(run_small({"--kernel-dir", kernels.text()}));
}

TEST_CASE("Oclgrind finds no race and no bad address" * doctest::skip(!chapter.has_kernels)) {
    NEEDS_OCLGRIND();
    check_clean(run_under_oclgrind(chapter.name, chapter.small_run));
}

TEST_CASE("Oclgrind passes it as a device with small groups and 1 KiB of local memory") {
    NEEDS_OCLGRIND();
    for (const char* largest_group : {"1", "8", "48", "1024"}) {
        check_clean(
            run_under_oclgrind(chapter.name, chapter.small_run,
                               {"--max-wgsize", largest_group, "--local-mem-size", "1024"}));
    }
}

}  // namespace
}  // namespace steps::test
