#include <array>
#include <csignal>
#include <future>

#include <steps/system.hpp>

#include "17_program_binaries/binary_cache.hpp"
#include "patterns.hpp"
#include "support/features.hpp"

using namespace steps::test;
using namespace program_binaries;
using steps::Feature;
namespace fs = std::filesystem;

Chapter steps::test::chapter_under_test() {
    return {.name = "17_program_binaries",
            .small_run = {"--size", "37"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"}};
}

namespace {

Run run_with(const Words& arguments, const Setting& setting = {}) {
    return run_program("17_program_binaries", join({"--size", "37"}, arguments), setting);
}

/// What the first of the run's two starts found.
std::string first_start(const Run& run) {
    check_passes(run, "entry ");
    const std::size_t start = run.out.find("entry ") + 6;
    return run.out.substr(start, run.out.find(':', start) - start);
}

std::vector<fs::path> files_in(const ScratchDir& folder) {
    return {fs::directory_iterator{folder.path()}, {}};
}

/// Builds through the cache, checks that the program computes, and returns what was found.
Cached build_and_run(const steps::Lab& lab, const ScratchDir& cache,
                     const Source& source = fibonacci_source()) {
    Cached cached = build_cached(lab, cache.path(), source);
    // The 47th is the last to fit in 32 bits.
    check_matches(steps::compare(fibonacci(lab, cached.program, {0, 1, 2, 47, 48}),
                                 {0, 1, 1, 2'971'215'073, 512'559'680}));
    return cached;
}

fs::path built_module(const char* name) {
    return build_dir() / "chapters/17_program_binaries" / name;
}

}  // namespace

#define NEEDS_SPIRV_MODULES() \
    SKIP_UNLESS(fs::exists(built_module("from_cpp.spv")), "Clang and llvm-spirv were not found")

TEST_CASE("an entry gives its binary only when every byte is as written and the key is the same") {
    const ScratchDir folder;
    const fs::path file = folder.path() / "entry";
    const std::string binary{"\0\1binary\n\xFF", 10};
    CHECK(read_entry(file, "key").state == State::missing);
    write_entry(file, "key", binary);
    CHECK(read_entry(file, "key").binary == binary);
    for (const char* other : {"kez", "ke", ""}) {
        CHECK(read_entry(file, other).state == State::stale);
    }

    const std::string whole = read_file(file);
    const auto check_withheld = [&](const std::string& bytes, State state) {
        write_file(file, bytes);
        const Entry entry = read_entry(file, "key");
        CHECK(entry.state == state);
        CHECK(entry.binary.empty());
    };
    check_withheld(whole + '\0', State::damaged);
    for (std::size_t i = 0; i < whole.size(); ++i) {
        INFO("byte ", i);
        check_withheld(whole.substr(0, i), State::damaged);
        std::string changed = whole;
        changed[i] ^= 1;
        check_withheld(changed, i <= whole.find('\n') ? State::foreign : State::damaged);
    }
}

TEST_CASE("a change of the source or of the options is never answered with the old binary") {
    const steps::Lab lab{steps::choose_device()};
    const ScratchDir cache;
    Source source = fibonacci_source();
    CHECK(build_and_run(lab, cache, source).found == State::missing);
    CHECK(build_and_run(lab, cache, source).found == State::fresh);

    source.text += "\n// An edit.\n";
    CHECK(build_and_run(lab, cache, source).found == State::stale);
    CHECK(files_in(cache).size() == 1);

    source.options += " -D UNUSED=1";
    CHECK(build_and_run(lab, cache, source).found == State::missing);
    CHECK(build_and_run(lab, cache, source).found == State::fresh);
    CHECK(files_in(cache).size() == 2);
}

TEST_CASE("a change of an included file is never answered with the old binary") {
    const ScratchDir cache;
    const KernelCopy kernels;
    const std::string file = "17_program_binaries/01_fibonacci.cl";
    kernels.replace(file, "__kernel", "#include \"" + kernels.text("part.h") + "\"\n__kernel");
    kernels.replace(file, "result.y", "ANSWER");
    const Words arguments{"--cache", cache.text(), "--kernel-dir", kernels.text()};

    write_file(kernels.path() / "part.h", "#define ANSWER result.y\n");
    CHECK(first_start(run_with(arguments)) == "unused");
    write_file(kernels.path() / "part.h", "#define ANSWER result.x\n");
    check_fails(run_with(arguments), "WRONG first start");
    CHECK(files_in(cache).empty());
}

TEST_CASE("build options in the environment make an entry stale") {
    const ScratchDir cache;
    const Words arguments{"--cache", cache.text()};
    CHECK(first_start(run_with(arguments)) == "missing");
    CHECK(first_start(run_with(arguments, {{"POCL_EXTRA_BUILD_FLAGS=-DUNUSED=1"}})) == "stale");
}

TEST_CASE("a warm start compiles nothing and a cut-off entry never reaches the driver") {
    NEEDS_MOCK_DRIVER();
    const ScratchDir cache;
    const auto calls_of_a_run = [&](const std::string& expected) {
        const ScratchDir scratch;
        const Setting watched = on_mock_driver({"MOCK_CALLS=" + scratch.text("calls")});
        CHECK(first_start(run_with({"--cache", cache.text()}, watched)) == expected);
        return read_file(scratch.path() / "calls");
    };
    calls_of_a_run("missing");
    CHECK_FALSE(contains(calls_of_a_run("fresh"), "clCreateProgramWithSource"));

    const fs::path entry = files_in(cache).at(0);
    fs::resize_file(entry, fs::file_size(entry) - 1);
    const std::string calls = calls_of_a_run("damaged");
    REQUIRE(contains(calls, "clCreateProgramWithBinary"));  // The second start's.
    CHECK(calls.find("clCreateProgramWithSource") < calls.find("clCreateProgramWithBinary"));
}

TEST_CASE("a new driver makes an entry stale and a binary that the driver refuses is rebuilt") {
    NEEDS_MOCK_DRIVER();
    const ScratchDir cache;
    const auto found_on = [&](const std::string& driver) {
        return first_start(
            run_with({"--cache", cache.text()}, on_mock_driver({"MOCK_DRIVER=" + driver})));
    };
    CHECK(found_on("") == "missing");
    CHECK(found_on("refuses-binaries") == "refused");
    CHECK(found_on("updated") == "stale");
}

TEST_CASE("Oclgrind and the real device keep their own entries in one folder") {
    NEEDS_OCLGRIND();
    const ScratchDir cache;
    const Words arguments{"--size", "37", "--cache", cache.text()};
    CHECK(first_start(run_program("17_program_binaries", arguments)) == "missing");
    CHECK(first_start(run_under_oclgrind("17_program_binaries", arguments)) == "missing");
    CHECK(first_start(run_program("17_program_binaries", arguments)) == "fresh");
}

TEST_CASE("files and links that are not the cache's own are left alone") {
    const steps::Lab lab{steps::choose_device()};
    const ScratchDir cache;
    const fs::path taken = build_and_run(lab, cache).file;
    write_file(taken, "my notes");
    const fs::path linked = build_and_run(lab, cache).file;
    const fs::path empty = cache.path() / "empty";
    write_file(empty, "");
    fs::remove(linked);
    fs::create_symlink(empty, linked);

    CHECK(build_and_run(lab, cache).found == State::missing);
    CHECK(build_and_run(lab, cache).found == State::fresh);
    CHECK(read_file(taken) == "my notes");
    CHECK(fs::is_symlink(linked));
    CHECK(fs::is_empty(empty));
    CHECK(files_in(cache).size() == 4);
}

TEST_CASE("a reader sees only whole entries while others write") {
    const ScratchDir folder;
    const fs::path file = folder.path() / "entry";
    const std::array binaries{std::string(300'000, 'a'), std::string(200'000, 'b')};
    write_entry(file, "key", binaries[0]);
    const auto write_often = [&](const std::string& binary) {
        for (int i = 0; i < 50; ++i) {
            write_entry(file, "key", binary);
        }
    };
    std::future<void> first = std::async(std::launch::async, write_often, binaries[0]);
    std::future<void> second = std::async(std::launch::async, write_often, binaries[1]);
    do {
        const std::string binary = read_entry(file, "key").binary;
        REQUIRE((binary == binaries[0] || binary == binaries[1]));
    } while (first.wait_for(std::chrono::seconds{0}) != std::future_status::ready);
    first.get();
    second.get();
    CHECK(files_in(folder).size() == 1);
}

TEST_CASE("programs that start together all pass and leave one entry") {
    const ScratchDir cache;
    std::array<std::future<Run>, 3> runs;
    for (std::future<Run>& run : runs) {
        run = std::async(std::launch::async, [&] { return run_with({"--cache", cache.text()}); });
    }
    for (std::future<Run>& run : runs) {
        check_passes(run.get(), "entry fresh: loaded");
    }
    CHECK(files_in(cache).size() == 1);
}

TEST_CASE("a cache that is a file is refused and with no cache nothing is left behind") {
    const ScratchDir folder;
    check_passes(
        run_with({}, {.environment = {"TMPDIR=" + folder.text()}, .directory = folder.path()}));
    CHECK(files_in(folder).empty());

    write_file(folder.path() / "file", "mine");
    check_refuses(run_with({"--cache", folder.text("file")}), 2, "as the cache's folder");
    CHECK(read_file(folder.path() / "file") == "mine");
}

TEST_CASE("a request to stop during the build leaves no temporary folder") {
    NEEDS_MOCK_DRIVER();
    const ScratchDir folder;
    const Run run =
        run_with({}, on_mock_driver({"MOCK_DRIVER=stops-a-build", "TMPDIR=" + folder.text()}));
    CHECK(run.exit_code == 128 + SIGTERM);
    CHECK(files_in(folder).empty());
}

TEST_CASE("a broken kernel fails although the cache holds a right one") {
    const ScratchDir cache;
    check_passes(run_with({"--cache", cache.text()}));
    const Run run = run_edited("01_fibonacci.cl", "result.y", "result.x",
                               {"--size", "37", "--cache", cache.text()});
    check_fails(run, "WRONG first start");
    CHECK(contains(run.out, "WRONG second start"));
}

TEST_CASE("real SPIR-V from OpenCL C and from C++ passes and a wrong module fails") {
    NEEDS_FEATURE(Feature::spirv);
    NEEDS_SPIRV_MODULES();
    const Run run = run_with({"--require"});
    check_passes(run, "ok    from_c.spv");
    CHECK(contains(run.out, "ok    from_cpp.spv"));

    // Each integer addition becomes a subtraction. Both are instructions of five words.
    const std::string add{"\x80\0\5\0", 4};
    std::string module = read_file(built_module("from_cpp.spv"));
    for (std::size_t i = 0; i < module.size(); i += 4) {
        module[i] = module.substr(i, 4) == add ? '\x82' : module[i];
    }
    const ScratchDir folder;
    write_file(folder.path() / "wrong.spv", module);
    check_fails(run_with({"--spirv", folder.text("wrong.spv")}), "WRONG wrong.spv");

    std::string narrow = read_file(built_module("from_c.spv"));
    const std::string memory_model{"\x0E\0\3\0\2", 5};  // Its first operand is 2 for 64 bits.
    narrow.at(narrow.find(memory_model) + 4) = 1;
    write_file(folder.path() / "narrow.spv", narrow);
    check_refuses(run_with({"--spirv", folder.text("narrow.spv")}), 2, "--target=spir64");
}

TEST_CASE("a module that is missing or cut off or no SPIR-V is refused") {
    const ScratchDir folder;
    check_refuses(run_with({"--spirv", folder.text("none")}), 2, "cannot read");
    check_refuses(run_with({"--spirv", folder.text()}), 2, "cannot read");
    NEEDS_SPIRV_MODULES();
    const std::string whole = read_file(built_module("from_c.spv"));
    std::string no_kernel = whole;  // As when a cut between two functions takes the kernel away.
    const std::string entry_point{"\6\0\0\0", 4};
    no_kernel.at(whole.rfind(entry_point, whole.find("fibonacci")) + 6) = 1;
    for (const std::string& bytes :
         {no_kernel, std::string{}, whole.substr(0, 20), whole.substr(0, 401),
          whole.substr(0, whole.size() - 4), 'x' + whole.substr(1)}) {
        write_file(folder.path() / "bad.spv", bytes);
        check_refuses(run_with({"--spirv", folder.text("bad.spv")}), 2, "not a SPIR-V module");
    }
}

#ifdef CL_VERSION_3_0
TEST_CASE("a device that lists only a later version of SPIR-V is given the modules") {
    NEEDS_MOCK_DRIVER();
    NEEDS_SPIRV_MODULES();
    // The mock refuses the module itself, which shows that the program got so far.
    check_refuses(run_with({"--require"}, on_mock_driver({"MOCK_DRIVER=spirv-1.2"})), 3,
                  "clCreateProgramWithIL");
}
#endif

TEST_CASE("without SPIR-V it passes and says so unless that is asked for") {
    NEEDS_MOCK_DRIVER();
    check_goes_without("17_program_binaries", Feature::spirv);
    NEEDS_SPIRV_MODULES();
    check_refuses(run_with({"--spirv", steps::to_text(built_module("from_c.spv"))},
                           on_mock_driver({"MOCK_DRIVER=opencl-1.2"})),
                  77, "--spirv needs");
}
