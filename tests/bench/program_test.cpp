// The benchmark as a user runs it, at tiny sizes. Every case is covered.
#include <regex>
#include <sstream>

#include "support/test.hpp"

using namespace steps::test;
namespace fs = std::filesystem;

namespace {

Words case_names() {
    Words names;
    std::istringstream list{BENCH_CASES};
    for (std::string name; list >> name;) {
        names.push_back(name);
    }
    return names;
}

Run run_tiny(const Words& more) {
    return run_program("bench", join({"--size", "19", "--rounds", "1", "--tiny-model"}, more));
}

void empty_every_kernel(const KernelCopy& kernels) {
    const std::regex opening{R"(__kernel\b[^{]*\{)"};
    for (const auto& file : fs::recursive_directory_iterator{kernels.path()}) {
        if (file.is_regular_file()) {
            write_file(file, std::regex_replace(read_file(file), opening, "$& return;"));
        }
    }
}

}  // namespace

TEST_CASE("--csv has a steps row for every case which is the installed call if there is one") {
    const ScratchDir folder;
    const Run run = run_tiny({"--csv", "--output", folder.text("figures.csv")});
    INFO(run.transcript());
    REQUIRE(run.exit_code == 0);
    std::istringstream lines{run.out};
    std::string line;
    std::getline(lines, line);
    CHECK(line == "case,size,implementation,ms");
    while (std::getline(lines, line)) {
        CHECK(std::regex_match(line, std::regex{R"(\w+,19(x19)*,[^,"]+,\d+\.\d+)"}));
    }
    for (const std::string& name : case_names()) {
        CHECK(std::regex_search(run.out, std::regex{"\n" + name + ",[0-9x]+,steps,"}));
    }
    CHECK(contains(run.out, "box3,19x19,copy,"));
    CHECK(contains(run.out, "vecadd,19,copy,"));

    const std::string figures = read_file(folder.path() / "figures.csv");
    for (const char* row : {"box3,19x19,steps::box_filter", "histogram,19,steps::byte_histogram",
                            "reduce,19,steps::reduce_sum", "scan,19,steps::exclusive_scan",
                            "sgemm,19x19x19,steps::matmul", "sort,19,steps::radix_sort",
                            "transpose,19x19,steps::transpose"}) {
        CHECK_MESSAGE(contains(figures, "\n# steps: " + std::string{row} + "\n"), row);
    }
}

TEST_CASE("every peer of a case either runs or is named as absent") {
    const Run run = run_program("bench", {"--case", "box3", "--size", "37x5", "--rounds", "1"});
    check_passes(run, "box3 37x5");
    CHECK(contains(run.out, "  npp ") != contains(run.out, "NPP is absent: "));
    CHECK(contains(run.out, "  opencv ") != contains(run.out, "OpenCV is absent: "));
    CHECK_FALSE(contains(run.out, "vecadd"));
}

TEST_CASE("--case takes a list and --best leaves out the lesson's rungs") {
    const Run run = run_tiny({"--case", "write8,vecadd", "--best"});
    check_passes(run, "write8 19");
    CHECK(contains(run.out, "vecadd 19"));
    CHECK(contains(run.out, "tokens/s"));
    CHECK_FALSE(contains(run.out, "write16"));
    CHECK_FALSE(contains(run.out, "steps-"));
    CHECK(contains(run.out, "-q8_0") != contains(run.out, "PyTorch with 8 bits is absent: "));
}

TEST_CASE("kernels that do nothing fail in every case and leave the output file alone") {
    const KernelCopy kernels;
    empty_every_kernel(kernels);
    const ScratchDir folder;
    write_file(folder.path() / "figures.csv", "old");
    for (const std::string& name : case_names()) {
        check_fails(run_tiny({"--case", name, "--best", "--kernel-dir", kernels.text(), "--output",
                              folder.text("figures.csv")}),
                    name);
    }
    CHECK(read_file(folder.path() / "figures.csv") == "old");
}

TEST_CASE("--output writes notes and then the same CSV") {
    const ScratchDir folder;
    const Run run = run_tiny({"--case", "vecadd", "--csv", "--output", folder.text("figures.csv")});
    REQUIRE_MESSAGE(run.exit_code == 0, run.transcript());
    const std::string text = read_file(folder.path() / "figures.csv");
    CHECK(text.starts_with("# device: "));
    CHECK(contains(text, "\n# driver: "));
    CHECK(contains(text, "\n# method: "));
    CHECK(text.ends_with("\n" + run.out));
}

TEST_CASE("bad options are refused before anything is measured") {
    check_refuses(run_program("bench", {"--case", "nonesuch"}), 2, "vecadd");
    check_refuses(run_program("bench", {"--case", "scan,"}), 2, "no case ''");
    check_refuses(run_program("bench", {"--case", "write8", "--size", "8193"}), 2, "8192");
    check_refuses(run_program("bench", {"--size", "12x"}), 2, "--size");
    check_refuses(run_program("bench", {"--size", ""}), 2, "--size");
    check_refuses(run_program("bench", {"--case", "vecadd", "--size", "3x4"}), 2, "takes N");
    check_refuses(run_program("bench", {"--case", "box3", "--size", "50000"}), 2, "limit");
    check_refuses(run_program("bench", {"--output", "no folder/figures.csv"}), 2, "no folder");
    check_refuses(run_program("bench", {"--device", "no such device"}), 3, "no such device");
}

TEST_CASE("figures that cannot be printed are an error") {
    SKIP_UNLESS(fs::exists("/dev/full"), "this system has no /dev/full");
    check_refuses(run_into_full_disk("bench", {"--case", "vecadd", "--size", "19", "--csv"}), 3,
                  "standard output");
}
