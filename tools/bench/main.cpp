#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>

#include "internal/kernel_dir.hpp"
#include "internal/replace_file.hpp"
#include "report.hpp"
#include "sweep.hpp"

namespace {

using namespace bench;

struct Request {
    steps::Options options;
    std::vector<Case> cases;  ///< If a size was given, it has replaced their default ones.
    std::size_t rounds = 0;
    bool csv = false;
    std::filesystem::path output;
};

/// Keeps the cases that `size` fits, with it as their only size.
void narrow_to_size(std::vector<Case>& cases, const std::string& text) {
    const Size size = parse_size(text);
    std::string forms;
    for (const Case& one : cases) {
        forms += fmt::format("; {} takes {}", one.name, one.form);
    }
    std::erase_if(cases, [&](const Case& one) { return !fit(size, one.form); });
    if (cases.empty()) {
        throw steps::InputError{
            fmt::format("--size {} has too many or too few sides{}", text, forms)};
    }
    for (Case& one : cases) {
        one.gpu = one.cpu = {.ladder = {fit(size, one.form).value_or(size)}};
    }
}

Request parse(int argc, char** argv) {
    Request request{.cases = all_cases()};
    std::vector<std::string> names;
    names.reserve(request.cases.size());
    for (const Case& one : request.cases) {
        names.push_back(one.name);
    }
    std::string name;
    std::string size = "default";
    std::optional<std::size_t> rounds;

    steps::CommandLine command_line{"Compares the course's code with installed libraries."};
    command_line.choice("--case", name, names, "Run only this case");
    command_line.text("--size", size, "Run only this size: N, WxH or MxNxK");
    command_line.size("--rounds", rounds, "Samples behind each median (default 11)");
    command_line.flag("--csv", request.csv, "Print CSV in place of the tables");
    command_line.path("--output", request.output, "Also write the CSV, with its notes, to a file");
    request.options = command_line.parse(argc, argv);
    request.rounds = rounds.value_or(11);

    if (!name.empty()) {
        std::erase_if(request.cases, [&](const Case& one) { return one.name != name; });
    }
    if (size != "default") {
        narrow_to_size(request.cases, size);
    }
    if (!request.output.empty()) {
        steps::require_replaceable(request.output);  // Now, not after minutes of measuring.
    }
    return request;
}

/// The ladder's sizes, and then the others of the sweep.
std::vector<std::pair<Size, Rungs>> sizes_of(const Schedule& schedule) {
    std::vector<std::pair<Size, Rungs>> sizes;
    sizes.reserve(schedule.ladder.size() + schedule.sweep.size());
    for (const Size& size : schedule.ladder) {
        sizes.emplace_back(size, Rungs::all);
    }
    for (const Size& size : schedule.sweep) {
        if (std::count(schedule.ladder.begin(), schedule.ladder.end(), size) == 0) {
            sizes.emplace_back(size, Rungs::best);
        }
    }
    return sizes;
}

Result run_trial(const steps::Lab& lab, const Request& request, const Case& one, const Size& size,
                 Rungs rungs) {
    const steps::Progress progress{fmt::format("Running {} {}", one.name, to_text(size))};
    Trial trial{lab, request.options.seed, size, request.rounds, rungs};
    one.run(trial);
    return {one.name, to_text(size), one.unit, trial.outcome()};
}

}  // namespace

int main(int argc, char** argv) try {
    const Request request = parse(argc, argv);
    const cl::Device device = steps::choose_device(request.options.device);
    std::FILE* const notes = request.csv ? stderr : stdout;
    fmt::print(notes, "Device: {}\n", steps::describe(device));

    // This queue records no event times, which would slow each launch.
    const steps::Lab lab{cl::CommandQueue{cl::Context{device}, device}, request.options.kernel_dir};
    std::vector<Result> results;
    for (const Case& one : request.cases) {
        for (const auto& [size, rungs] : sizes_of(steps::is_gpu(device) ? one.gpu : one.cpu)) {
            const Result& result = results.emplace_back(run_trial(lab, request, one, size, rungs));
            if (!result.outcome.wrong.empty()) {
                steps::print_taken_kernel_files(notes);
                fmt::print(notes, "FAIL: {} {}, {}\n", result.name, result.size,
                           result.outcome.wrong.front());
                return steps::exit_wrong_result;
            }
            if (request.csv) {
                fmt::print("{}{}", results.size() == 1 ? csv_header : "", csv_rows(result));
            } else {
                fmt::print("{}", table(result));
            }
            steps::finish_output();
            if (rungs == Rungs::all) {
                fmt::print(notes, "{}", absences(result));
            }
        }
    }
    if (!request.output.empty()) {
        steps::replace_file(request.output, figures(device, request.rounds, results));
    }
    fmt::print(notes, "{}", summaries(results));
    steps::print_taken_kernel_files(notes);
    fmt::print(notes, "\nPASS: every result was verified before it was timed\n");
    steps::finish_output();
    return steps::exit_verified;
} catch (...) {
    return steps::report_failure();
}
