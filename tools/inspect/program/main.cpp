// The inspector: runs a program on Oclgrind, and reports what a GPU would make of its kernels.
#include <csignal>
#include <cstring>
#include <filesystem>
#include <optional>

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "inspect/model/simulation.hpp"
#include "inspect/program/source_files.hpp"
#include "inspect/report/csv.hpp"
#include "inspect/report/faults.hpp"
#include "inspect/report/html.hpp"
#include "inspect/report/text.hpp"
#include "internal/replace_file.hpp"
#include "support/foreground.hpp"
#include "support/process.hpp"

namespace {

using namespace inspect;
using tools::Ending;

struct Request {
    Simulation simulation{.announces = true};
    std::optional<std::string> csv;
    std::optional<std::string> html;
};

Request parse(int argc, char** argv) {
    Request request;
    CLI::App app{
        "Runs an OpenCL program on Oclgrind, the simulator, and shows what each line of its\n"
        "kernels would cost on a GPU. Give the program a small size:\n"
        "    inspect -- build/bin/04_matrix_multiply --m 32 --n 32 --k 32",
        "inspect"};
    app.add_option("--csv", request.csv, "Also write the costs to this CSV file")
        ->option_text("FILE");
    app.add_option("--html", request.html, "Also write a page that draws each line's requests")
        ->option_text("FILE");
    app.add_option("--warp", request.simulation.warp, "Lanes in a warp, 1 to 64 (default: 32)")
        ->check(CLI::Range(1, static_cast<int>(widest_warp)))
        ->option_text("N");
    app.add_option("PROGRAM", request.simulation.command, "After --, the program and its arguments")
        ->required()
        ->option_text("[ARG...]");
    app.positionals_at_end();
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        throw steps::HelpShown{};
    } catch (const CLI::ParseError& error) {
        throw steps::InputError{fmt::format("{} (--help lists the options)", error.what())};
    }
    request.simulation.keeps_samples = request.html.has_value();
    return request;
}

std::filesystem::path file_named(const std::string& name) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name));
}

/// Refuses before the long run what would fail after it.
void check_request(const Request& request) {
    if (const std::string missing = missing_for_simulation(); !missing.empty()) {
        throw steps::Unsupported{
            missing +
            "\nOn Debian 12 and Ubuntu, `scripts/run inspect` installs what is missing. "
            "docs/inspect.md lists the packages."};
    }
    const std::string& program = request.simulation.command.front();
    if (!tools::is_installed(program)) {
        throw steps::InputError{fmt::format(
            "there is no program \"{}\"; for one in this folder, write ./ before its name",
            program)};
    }
    if (request.csv) {
        steps::require_replaceable(*request.csv);
    }
    if (request.html) {
        require_viewer();
        steps::require_replaceable(*request.html);
    }
    if (request.csv && request.html && file_named(*request.csv) == file_named(*request.html)) {
        throw steps::InputError{"--csv and --html name the same file"};
    }
}

/// Empty if the program ended well.
std::string describe(const Ending& ending) {
    if (ending.interrupt != 0) {
        return "the program was stopped";
    }
    if (ending.signal != 0) {
        return fmt::format("the program was ended by the signal \"{}\"", strsignal(ending.signal));
    }
    return ending.exit_code == 0 ? ""
                                 : fmt::format("the program exited with code {}", ending.exit_code);
}

int print_verdict(const Ending& ending, const std::string& faults) {
    if (!faults.empty()) {
        fmt::print("\nFAIL: the simulator found a fault; see the top of this report.\n");
        return ending.interrupt == 0 ? steps::exit_wrong_result : ending.course_exit_code();
    }
    if (ending.course_exit_code() != 0) {
        fmt::print("\nFAIL: {}. The report covers the work-groups that had finished.\n",
                   describe(ending));
        return ending.course_exit_code();
    }
    fmt::print("\nPASS: no race, bad address, divergent barrier or unset value was found.\n");
    return steps::exit_verified;
}

int carry_out(const Request& request) {
    check_request(request);
    const tools::ScratchDir folder;
    const Ending ending =
        tools::run_in_foreground(simulation_command(request.simulation, folder.path()));
    const std::vector<Profile> profiles = take_profiles(folder.path());
    if (profiles.empty()) {
        if (ending.course_exit_code() == 0) {
            require_loadable_plugin();
            throw steps::InputError{"the program ran no kernel, so there is nothing to inspect"};
        }
        fmt::print(stderr, "error: {} before it ran a kernel\n", describe(ending));
        return ending.course_exit_code();
    }
    const std::vector<Kernel> kernels = locate_on_disk(profiles, request.simulation.command);
    const std::string faults = describe_faults(kernels, folder.path());

    std::signal(SIGPIPE, SIG_IGN);  // After `| head`, the files are still written and cleared up.
    if (request.csv) {
        steps::replace_file(*request.csv, csv_report(kernels));
    }
    if (request.html) {
        steps::replace_file(*request.html, html_report(kernels, faults));
    }
    fmt::print("\n{:=^100}\n\n{}{}", " inspect ", faults, text_report(kernels));
    const int code = print_verdict(ending, faults);
    steps::finish_output();
    return code;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return carry_out(parse(argc, argv));
    } catch (...) {
        return steps::report_failure();
    }
}
