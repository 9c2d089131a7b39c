#include "checker/inspection.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>

#include "checker/judge.hpp"
#include "inspect/report/csv.hpp"
#include "inspect/report/html.hpp"
#include "inspect/report/text.hpp"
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

Status print_inspection(const Exercise& exercise, const fs::path& file, const ReportFiles& files) {
    const std::string text = read_text(file);
    require_report_file(files.csv, file);
    require_report_file(files.html, file);
    if (files.html) {
        inspect::require_viewer();
    }
    const auto [outcome, counts] = inspect_answer(exercise, file, text);
    if (outcome.status == Status::machine_failed) {
        throw steps::EnvironmentError{trimmed(outcome.message)};
    }
    if (outcome.status == Status::solved && counts.profiles.empty()) {
        throw steps::InputError{exercise.name + " runs no kernel, so there is nothing to inspect"};
    }
    fmt::print("{}: {} ({})\n\n", exercise.name, exercise.title, shown(file));
    if (!counts.profiles.empty()) {
        const auto kernels = inspect::locate(counts.profiles, {{shown(file), text}});
        if (files.csv) {
            steps::replace_file(*files.csv, inspect::csv_report(kernels));
        }
        if (files.html) {
            const std::string faults = outcome.status == Status::solved ? "" : outcome.message;
            steps::replace_file(*files.html, inspect::html_report(kernels, faults));
        }
        fmt::print("These are the costs of the trial with {}.\n\n{}\n", counts.trial,
                   inspect::text_report(kernels));
    }
    fmt::print("{}\n", outcome.message);
    if (outcome.status == Status::unavailable) {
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
