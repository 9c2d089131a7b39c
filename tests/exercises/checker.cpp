#include "exercises/checker.hpp"

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <stdexcept>

#include <steps/error.hpp>

#include "support/features.hpp"

namespace steps::test {
namespace {

namespace fs = std::filesystem;

std::size_t find_or_throw(const std::string& text, const std::string& part) {
    const std::size_t place = text.find(part);
    if (place == std::string::npos) {
        throw std::runtime_error{"the exercise no longer holds: " + part};
    }
    return place;
}

bool is_kernel(const std::string& name) {
    return fs::exists(exercise_dir(name) / "starter.cl");
}

std::string edited(const std::string& name, const std::string& stem, const Edits& edits) {
    const fs::path file = exercise_dir(name) / (stem + (is_kernel(name) ? ".cl" : ".cpp"));
    // A project's stage has its solution under kernels/, where the checker finds it.
    std::string text = fs::exists(file) ? read_file(file) : Learner{}.run({stem, name}).out;
    for (const auto& [from, to] : edits) {
        text.replace(find_or_throw(text, from), from.size(), to);
    }
    return text;
}

/// What the task's `Needs:` line names, if it has one.
std::optional<Feature> needed_feature(const std::string& name) {
    const std::string task = read_file(exercise_dir(name) / "task.md");
    std::smatch need;
    if (!std::regex_search(task, need, std::regex{"\nNeeds: (.+)\\."})) {
        return std::nullopt;
    }
    const std::optional<Feature> feature = feature_named(need.str(1));
    return feature ? feature : throw std::runtime_error{"no feature is called " + need.str(1)};
}

}  // namespace

fs::path exercise_dir(const std::string& name) {
    for (const auto& entry : fs::recursive_directory_iterator{source_dir() / "chapters"}) {
        const std::string folder = entry.path().filename().string();
        if (entry.path().parent_path().filename() == "exercises" &&
            folder.substr(folder.find('_') + 1) == name) {
            return entry.path();
        }
    }
    throw std::runtime_error{"there is no exercise " + name};
}

std::string solution(const std::string& name, const Edits& edits) {
    return edited(name, "solution", edits);
}

std::string starter(const std::string& name, const Edits& edits) {
    return edited(name, "starter", edits);
}

Run Learner::run(const Words& arguments, const Words& environment) const {
    return run_program("exercises", arguments,
                       {.environment = join(environment, {"STEPS_WORKSPACE=" + text()})});
}

Run Learner::run_script(const std::string& script) const {
    return run_command({"bash", "-c", script, program_path("exercises")},
                       {.environment = {"STEPS_WORKSPACE=" + text()}, .directory = path()});
}

Run check_text(const std::string& name, const std::string& text, const Words& environment) {
    if (!has_inspector()) {  // CTest gives each case a process of its own.
        note_skip("Node.js or the simulator's packages are missing");
        std::exit(exit_unsupported);
    }
    const ScratchDir folder;
    write_file(folder.path() / "my answer", text);
    return Learner{}.run({"check", name, "--file", folder.text("my answer")}, environment);
}

Run check_edited(const std::string& name, const Edits& edits) {
    return check_text(name, solution(name, edits));
}

void check_diagnosis(const Run& run, const Words& parts) {
    check_fails(run);
    for (const std::string& part : parts) {
        CHECK_MESSAGE(contains(run.out, part), "expected: ", part, "\n", run.transcript());
    }
}

std::string place_of(const std::string& text, const std::string& part) {
    const std::string above = text.substr(0, find_or_throw(text, part));
    return "my answer:" + std::to_string(std::count(above.begin(), above.end(), '\n') + 1) + ':';
}

void prove(const std::string& name) {
    const Learner learner;
    CHECK(contains(learner.run({"hint", name}).out, "Ask again for the next hint"));

    NEEDS_INSPECTOR();
    if (const std::optional<Feature> feature = needed_feature(name)) {
        NEEDS_FEATURE(*feature);
    }
    if (!is_kernel(name)) {
        check_fails(learner.run({"check", name}));
    }
    check_passes(check_text(name, learner.run({"solution", name}).out));
}

void check_kept_answer(const std::string& file) {
    const std::string name = file.substr(0, file.find('.'));
    NEEDS_INSPECTOR();
    if (const std::optional<Feature> feature = needed_feature(name)) {
        NEEDS_FEATURE(*feature);
    }
    if (contains(file, ".pocl_")) {
        NEEDS_POCL();
    }
    const std::string text = read_file(source_dir() / "tests/exercises/answers" / file);
    if (contains(file, ".right_")) {
        check_passes(check_text(name, text));
        return;
    }
    const std::string label = "// Fails with: ";
    REQUIRE(text.starts_with(label));
    check_diagnosis(check_text(name, text),
                    {text.substr(label.size(), text.find('\n') - label.size())});
}

}  // namespace steps::test
