#include "exercises/checker.hpp"

#include <algorithm>
#include <functional>
#include <regex>
#include <stdexcept>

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

/// Leaves a kernel answer and what the checker said of it for tests/playground/judge.test.ts.
void keep_for_playground(const std::string& name, const std::string& text, const Run& run) {
    const bool has_verdict = run.exit_code == 0 || run.exit_code == 1;
    if (!has_verdict || !is_kernel(name)) {
        return;
    }
    const fs::path folder = build_dir() / "tests" / "answers";
    const std::string stem = name + '.' + std::to_string(std::hash<std::string>{}(text));
    const char* checked_on = contains(run.command, without_oclgrind.front()) ? ".device" : ".all";
    fs::create_directories(folder);
    write_file(folder / (stem + ".cl"), text);
    write_file(folder / (stem + checked_on), run.out);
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
    const ScratchDir folder;
    write_file(folder.path() / "my answer", text);
    Run run = Learner{}.run({"check", name, "--file", folder.text("my answer")}, environment);
    keep_for_playground(name, text, run);
    return run;
}

Run check_edited(const std::string& name, const Edits& edits) {
    return check_text(name, solution(name, edits), without_oclgrind);
}

Run check_counted(const std::string& name, const Edits& edits) {
    return check_text(name, solution(name, edits));
}

std::string with_body(const std::string& name, const std::string& body) {
    const std::string text = solution(name);
    return text.substr(0, text.find('{', find_or_throw(text, "__kernel")) + 1) + body + "}\n";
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
    CHECK(contains(learner.run({"hint", name}).out, "Ask again for more"));

    const std::string task = read_file(exercise_dir(name) / "task.md");
    if (contains(task, "\nNeeds: Oclgrind")) {
        NEEDS_OCLGRIND();
    }
    if (contains(task, "\nNeeds: Oclgrind and the inspector")) {
        NEEDS_INSPECTOR();
    }
    if (std::smatch need; !contains(task, "\nNeeds: Oclgrind") &&
                          std::regex_search(task, need, std::regex{"\nNeeds: (.+)\\."})) {
        const std::optional<Feature> feature = feature_named(need.str(1));
        if (!feature) {
            throw std::runtime_error{"no feature is called " + need.str(1)};
        }
        NEEDS_FEATURE(*feature);
    }
    check_fails(learner.run({"check", name}));
    check_passes(check_text(name, learner.run({"solution", name}).out));
}

}  // namespace steps::test
