// The checker's commands, and the care that they take of a learner's work.
#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "exercises/checker.hpp"

using namespace steps::test;
namespace fs = std::filesystem;

namespace {

/// One line of `exercises list`.
struct Listed {
    std::string chapter;
    std::string name;
    std::string kind;
};

std::vector<Listed> listed() {
    std::istringstream lines{Learner{}.run({"list"}).out};
    std::vector<Listed> all;
    Listed entry;
    for (std::string line; std::getline(lines, line) && !line.empty();) {
        if (line.starts_with("  [ ]")) {
            std::istringstream{line.substr(5)} >> entry.name >> entry.kind;
            all.push_back(entry);
        } else {
            entry.chapter = line.substr(0, line.find(' '));
        }
    }
    return all;
}

/// Records every exercise but `left` as solved, which is far quicker than solving them.
void solve_all_but(const Learner& learner, const Words& left) {
    fs::create_directory(learner.path() / ".progress");
    for (const Listed& entry : listed()) {
        if (std::find(left.begin(), left.end(), entry.name) == left.end()) {
            write_file(learner.path() / (entry.name + (entry.kind == "host" ? ".cpp" : ".cl")),
                       "x");
            write_file(learner.path() / ".progress" / (entry.name + ".solved"), "x");
        }
    }
}

}  // namespace

TEST_CASE("the list names the exercises in the order of the chapters") {
    const std::vector<Listed> all = listed();
    REQUIRE_FALSE(all.empty());
    CHECK(all.front().name == "count_devices");
    CHECK(std::is_sorted(all.begin(), all.end(),
                         [](const Listed& a, const Listed& b) { return a.chapter < b.chapter; }));
}

TEST_CASE("the list shows how many exercises of each chapter are solved") {
    const std::vector<Listed> all = listed();
    std::map<std::string, int> totals;
    for (const Listed& entry : all) {
        ++totals[entry.chapter];
    }
    const auto heading = [&](const std::string& chapter, int solved) {
        return fmt::format("{} ({}/{} solved)\n", chapter, solved, totals.at(chapter));
    };
    const Learner learner;
    const std::string before = learner.run({"list"}).out;
    solve_all_but(learner, {"scale_add", "backwards", all.back().name});
    write_file(learner.path() / "backwards.cl", "started, and not solved");
    const std::string after = learner.run({"list"}).out;

    const std::map<std::string, int> unsolved{{"02_vector_add", 2}, {all.back().chapter, 1}};
    for (const auto& [chapter, total] : totals) {
        const int left = unsolved.contains(chapter) ? unsolved.at(chapter) : 0;
        CHECK(contains(before, heading(chapter, 0)));
        CHECK(contains(after, heading(chapter, total - left)));
    }
    CHECK(contains(after, fmt::format("\n{} of {} solved.", all.size() - 3, all.size())));
}

TEST_CASE("check takes the next unsolved exercise and progress follows the file") {
    NEEDS_INSPECTOR();
    const Learner learner;
    solve_all_but(learner, {"scale_add", "transpose"});
    check_fails(learner.run({"check"}), "Write the body of a kernel");
    CHECK(read_file(learner.path() / "scale_add.cl") == starter("scale_add"));

    write_file(learner.path() / "scale_add.cl", solution("scale_add"));
    CHECK(contains(learner.run({"list"}).out, "[.] scale_add"));
    check_passes(learner.run({"check"}), "scale_add is solved");
    CHECK(contains(learner.run({"list"}).out, "[x] scale_add"));
    check_fails(learner.run({"check"}), "transpose is not solved");

    write_file(learner.path() / "scale_add.cl", "broken");
    CHECK(contains(learner.run({"list"}).out, "[.] scale_add"));
    check_fails(learner.run({"check"}), "does not compile");
    CHECK(read_file(learner.path() / "scale_add.cl") == "broken");
}

TEST_CASE("with everything solved check and watch say so") {
    const Learner learner;
    solve_all_but(learner, {});
    check_passes(learner.run({"check"}), "exercises are solved");
    check_passes(learner.run({"watch"}), "exercises are solved");
}

TEST_CASE("without Node a check exits 77 and marks nothing and the other commands work") {
    const Learner learner;
    write_file(learner.path() / "scale_add.cl", solution("scale_add"));
    write_file(learner.path() / "count_devices.cpp", solution("count_devices"));
    for (const Words& command : {Words{"check"}, Words{"check", "scale_add"}, Words{"watch"},
                                 Words{"inspect", "scale_add"}}) {
        check_refuses(learner.run(command, without_node), 77, "Node.js 18");
    }
    CHECK(contains(learner.run({"list"}, without_node).out, "\n0 of "));
    for (const char* command : {"hint", "solution", "reset"}) {
        CHECK(learner.run({command, "scale_add"}, without_node).exit_code == 0);
    }
    // PoCL needs a linker.
    check_passes(learner.run_script(R"sh(
        mkdir bin; ln -s "$(command -v ld)" bin; PATH=$PWD/bin "$0" project 19 --size 300)sh"));
}

TEST_CASE("a device that lacks a feature leaves the verdict to the simulator") {
    NEEDS_INSPECTOR();
    const bool has_it = steps::has_device_enqueue(steps::choose_device());
    for (const char* name : {"device_queue", "ragged_rows"}) {
        const Run run = check_text(name, solution(name));
        check_passes(run, "on the simulator");
        CHECK(contains(run.out, "Not tried on your real device") == !has_it);
        CHECK(contains(run.out, "scripts/setup --intel") == !has_it);
    }
}

TEST_CASE("an exercise that no device here can run exits 77 and does not block the next") {
    NEEDS_INSPECTOR();
    NEEDS_MOCK_DRIVER();
    const Words old_device = on_mock_driver({"MOCK_DRIVER=opencl-1.2"}).environment;
    const Learner learner;
    solve_all_but(learner, {"shared_list", "heat_tile"});
    const Run run = learner.run({"check"}, old_device);
    check_fails(run, "SKIP: shared_list cannot be checked here");
    CHECK(contains(run.out, "scripts/setup --intel"));
    solve_all_but(learner, {"shared_list"});
    CHECK(learner.run({"check"}, old_device).exit_code == 77);
}

TEST_CASE("each hint says a little more until there are none left") {
    const Learner learner;
    const std::string first = learner.run({"hint", "scale_add"}).out;
    CHECK(contains(first, "Hint 1 of 3"));
    CHECK_FALSE(contains(first, "Hint 2"));
    CHECK(contains(learner.run({"hint", "scale_add"}).out, "Hint 2 of 3"));
    const std::string last = learner.run({"hint", "scale_add"}).out;
    CHECK(contains(last, "exercises solution scale_add"));
    CHECK(learner.run({"hint", "scale_add"}).out == last);
}

TEST_CASE("reset keeps every earlier text byte for byte") {
    const Learner learner;
    const fs::path file = learner.path() / "scale_add.cl";
    for (const char* text : {"first\r\n", "second"}) {
        write_file(file, text);
        CHECK(learner.run({"reset", "scale_add"}).exit_code == 0);
        CHECK(read_file(file) == starter("scale_add"));
    }
    learner.run({"reset", "scale_add"});
    CHECK(read_file(learner.path() / "scale_add.cl.1.bak") == "first\r\n");
    CHECK(read_file(learner.path() / "scale_add.cl.2.bak") == "second");
    CHECK_FALSE(fs::exists(learner.path() / "scale_add.cl.3.bak"));
}

TEST_CASE("list and solution and checking another file leave the workspace alone") {
    NEEDS_INSPECTOR();
    const Learner learner;
    learner.run({"list"});
    CHECK(learner.run({"solution", "1_scale_add"}).out == solution("scale_add"));
    const fs::path file = exercise_dir("scale_add") / "solution.cl";
    check_passes(learner.run({"check", "scale_add", "--file", file.string()}));
    CHECK(fs::is_empty(learner.path()));
}

TEST_CASE("watch sees a save by rename and moves on once the exercise is solved") {
    NEEDS_INSPECTOR();
    const Learner learner;
    solve_all_but(learner, {"scale_add", "add_row"});
    write_file(learner.path() / "first", solution("scale_add"));
    write_file(learner.path() / "second", solution("add_row"));
    const Run run = learner.run_script(R"(
        await() { for _ in {1..900}; do grep -qs "$1" log && return; sleep 0.1; done; kill $!; }
        "$0" watch >log &
        await 'scale_add is not solved'
        mv scale_add.cl old; sleep 0.3; mv first scale_add.cl
        await 'add_row is not solved'
        cat second >add_row.cl
        await 'exercises are solved'
        wait $!; code=$?; cat log; exit $code)");
    check_passes(run, "add_row is solved");
}

TEST_CASE("watch says that a file is past the size limit and goes on") {
    NEEDS_INSPECTOR();
    const Learner learner;
    solve_all_but(learner, {"scale_add"});
    write_file(learner.path() / "huge", std::string(2 << 20, ' '));
    write_file(learner.path() / "right", solution("scale_add"));
    const Run run = learner.run_script(R"(
        await() { for _ in {1..900}; do grep -qs "$1" log && return; sleep 0.1; done; kill $!; }
        "$0" watch >log &
        await 'Waiting for you to save'
        mv huge scale_add.cl
        await 'past the limit'
        mv right scale_add.cl
        await 'exercises are solved'
        wait $!; code=$?; cat log; exit $code)");
    check_passes(run, "scale_add.cl is past the limit of 1 MiB");
}

TEST_CASE("bad usage exits 2 and names the cause") {
    const Learner learner;
    check_refuses(learner.run({"check", "scale"}), 2, "Did you mean scale_add?");
    check_refuses(learner.run({"reset", "../scale_add"}), 2, "no exercise is called");
    check_refuses(learner.run({"hint"}), 2, "NAME");
    check_refuses(learner.run({"solve"}), 2, "solve");
    check_refuses(learner.run({"check", "--file", "x.cl"}), 2, "NAME");
    check_refuses(learner.run({"check", "scale_add", "--file", "missing.cl"}), 2, "missing.cl");
    check_refuses(learner.run({"check", "scale_add", "--file", "."}), 2, "no file");
    check_refuses(check_text("scale_add", std::string(2 << 20, ' ')), 2, "1 MiB");

    write_file(learner.path() / "file", "text");
    for (const std::string& workspace : {learner.text("file"), learner.text("file/below")}) {
        check_refuses(learner.run({"list", "--workspace", workspace}), 2, "must be a folder");
        check_refuses(learner.run({"check", "--workspace", workspace}), 2, "must be a folder");
    }
}
