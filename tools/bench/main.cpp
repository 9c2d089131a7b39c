#include <algorithm>
#include <cstdio>
#include <functional>
#include <set>
#include <sstream>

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
    bool best = false;
    bool tiny_model = false;
    bool csv = false;
    std::filesystem::path output;
};

std::string names_of(const std::vector<Case>& cases) {
    std::string names;
    for (const Case& one : cases) {
        names += (names.empty() ? "" : ", ") + one.name;
    }
    return names;
}

/// Keeps the cases that `list` names, as in "scan,sort".
void narrow_to_names(std::vector<Case>& cases, const std::string& list) {
    std::set<std::string> wanted;
    std::istringstream names{list + ","};
    for (std::string name; std::getline(names, name, ',');) {
        if (std::ranges::count(cases, name, &Case::name) == 0) {
            throw steps::InputError{fmt::format("--case: there is no case '{}'. Choose from {}",
                                                name, names_of(cases))};
        }
        wanted.insert(name);
    }
    std::erase_if(cases, [&](const Case& one) { return !wanted.contains(one.name); });
}

/// True if `size` has the case's form, and is within its limits.
bool takes(const Case& one, const Size& size) {
    const std::optional<Size> sides = fit(size, one.form);
    return sides &&
           std::equal(one.largest.begin(), one.largest.end(), sides->begin(), std::greater_equal{});
}

/// Keeps the cases that `size` fits, with it as their only size.
void narrow_to_size(std::vector<Case>& cases, const std::string& text) {
    const Size size = parse_size(text);
    std::string forms;
    for (const Case& one : cases) {
        forms += fmt::format("; {} takes {}", one.name, one.form);
        forms += one.largest.empty() ? "" : " up to the limit of " + to_text(one.largest);
    }
    std::erase_if(cases, [&](const Case& one) { return !takes(one, size); });
    if (cases.empty()) {
        throw steps::InputError{fmt::format("--size {} does not fit{}", text, forms)};
    }
    for (Case& one : cases) {
        one.gpu = one.cpu = {.ladder = {fit(size, one.form).value_or(size)}};
    }
}

Request parse(int argc, char** argv) {
    Request request{.cases = all_cases()};
    std::string names = "all";
    std::string size = "default";
    std::optional<std::size_t> rounds;

    steps::CommandLine command_line{"Compares the course's code with installed libraries."};
    command_line.text("--case", names,
                      "Run only these cases, with commas between them: " + names_of(request.cases));
    command_line.text("--size", size, "Run only this size: N, WxH or MxNxK");
    command_line.size("--rounds", rounds, "Samples behind each median (default 11)");
    command_line.flag("--best", request.best, "Run only our best code and the strongest peers");
    command_line.flag("--tiny-model", request.tiny_model,
                      "Use a tiny language model, to see quickly that its cases work");
    command_line.flag("--csv", request.csv, "Print CSV in place of the tables");
    command_line.path("--output", request.output, "Also write the CSV, with its notes, to a file");
    request.options = command_line.parse(argc, argv);
    request.rounds = rounds.value_or(11);

    if (names != "all") {
        narrow_to_names(request.cases, names);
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
    Trial trial{lab, request.options.seed, size, request.rounds,
                request.best ? Rungs::best : rungs};
    trial.tiny_model = request.tiny_model;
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
