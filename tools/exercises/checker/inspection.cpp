#include "checker/inspection.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>

#include "internal/replace_file.hpp"

namespace exercises {
namespace {

void require_report_file(const std::optional<std::string>& report, const fs::path& answer) {
    if (!report) {
        return;
    }
    std::error_code missing;
    if (fs::equivalent(*report, answer, missing)) {
        throw steps::InputError{"the report would replace your answer, " + shown(answer)};
    }
    steps::require_replaceable(*report);
}

}  // namespace

Status print_inspection(Judge& judge, const Exercise& exercise, const fs::path& file,
                        const ReportFiles& files) {
    const std::string text = read_text(file);
    require_report_file(files.csv, file);
    require_report_file(files.html, file);
    const auto [outcome, trial, report, csv, page] =
        judge.inspect(exercise, file, text, files.html.has_value());
    if (outcome.status == Status::machine_failed) {
        throw steps::EnvironmentError{trimmed(outcome.message)};
    }
    if (outcome.status == Status::solved && report.empty()) {
        throw steps::InputError{exercise.name + " runs no kernel, so there is nothing to inspect"};
    }
    fmt::print("{}: {} ({})\n\n", exercise.name, exercise.title, shown(file));
    if (!report.empty()) {
        if (files.csv) {
            steps::replace_file(*files.csv, csv);
        }
        if (files.html) {
            steps::replace_file(*files.html, page);
        }
        fmt::print("These are the costs of the trial with {}.\n\n{}\n", trial, report);
    }
    fmt::print("{}\n", outcome.message);
    if (outcome.status == Status::unavailable || outcome.status == Status::refused) {
        fmt::print("SKIP: {} cannot be inspected here.\n", exercise.name);
    } else if (outcome.status == Status::unsolved) {
        fmt::print("FAIL: {} has a fault. Repair that before you look at its costs.\n",
                   shown(file));
    } else {
        fmt::print("No fault was found. `exercises check {}` says whether it is solved.\n",
                   exercise.name);
    }
    return outcome.status;
}

}  // namespace exercises
