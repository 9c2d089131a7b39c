// The inspector: runs a program on the simulated GPU, and prints the report that service.ts makes.
#include <csignal>
#include <cstring>
#include <filesystem>
#include <map>
#include <optional>

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "internal/replace_file.hpp"
#include "simulator/link/service.hpp"
#include "support/foreground.hpp"
#include "support/process.hpp"

namespace {

using tools::Ending;

constexpr int usual_warp = 32;
constexpr int widest_warp = 64;

struct Request {
    std::vector<std::string> command;
    int warp = usual_warp;
    std::string gpu = "h200";
    std::optional<std::string> csv;
    std::optional<std::string> estimates;
    std::optional<std::string> html;
};

Request parse(int argc, char** argv) {
    Request request;
    CLI::App app{
        "Runs an OpenCL program on a simulated GPU. It finds the faults of its kernels, and\n"
        "shows what each line would cost on a real one. Give the program a small size:\n"
        "    inspect -- build/bin/04_matrix_multiply --m 32 --n 32 --k 32",
        "inspect"};
    app.add_option("--csv", request.csv, "Also write the costs to this CSV file")
        ->option_text("FILE");
    app.add_option("--estimates", request.estimates,
                   "Also write each kernel's time to this CSV file")
        ->option_text("FILE");
    app.add_option("--gpu", request.gpu, "Estimate for h200 (the default), h100 or rtx4060-laptop")
        ->option_text("NAME");
    app.add_option("--html", request.html, "Also write a page with the costs and a debugger")
        ->option_text("FILE");
    app.add_option("--warp", request.warp, "Lanes in a warp, 1 to 64 (default: 32)")
        ->check(CLI::Range(1, widest_warp))
        ->option_text("N");
    app.add_option("PROGRAM", request.command, "After --, the program and its arguments")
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
    return request;
}

std::filesystem::path file_named(const std::string& name) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name));
}

/// Refuses before the long run what would fail after it.
void check_request(const Request& request) {
    simulator::require_engine(STEPS_SERVICE);
    simulator::require_driver();
    const std::string& program = request.command.front();
    if (!tools::is_installed(program)) {
        throw steps::InputError{fmt::format(
            "there is no program \"{}\"; for one in this folder, write ./ before its name",
            program)};
    }
    if (request.estimates && request.warp != usual_warp) {
        throw steps::InputError{"--estimates is for GPUs with warps of 32, so leave --warp out"};
    }
    std::map<std::filesystem::path, std::string> options;
    for (const auto& [option, file] : {std::pair{"--csv", request.csv},
                                       {"--estimates", request.estimates},
                                       {"--html", request.html}}) {
        if (!file) {
            continue;
        }
        steps::require_replaceable(*file);
        if (const auto [other, is_new] = options.emplace(file_named(*file), option); !is_new) {
            throw steps::InputError{
                fmt::format("{} and {} name the same file", other->second, option)};
        }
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

struct Report {
    std::string faults;
    std::string text;
    std::string csv;
    std::string estimates;
    std::string page;
    /// Something that the simulated GPU lacks, or finds too large. It may have no reason.
    simulator::Refused refusal;
};

Report ask_for_report(const simulator::Connection& service, const Request& request) {
    std::vector<std::string_view> words{"report"};
    words.insert(words.end(), request.command.begin(), request.command.end());
    tools::catch_interrupts();  // A process that the program left behind may still be launching.
    const std::vector<std::string> parts = service.ask(words, [] { tools::rest({}); });
    return {parts.at(0), parts.at(1), parts.at(2),
            parts.at(3), parts.at(4), {parts.at(5), parts.at(6)}};
}

int report_refusal(const simulator::Refused& refusal) {
    std::fflush(stdout);
    fmt::print(stderr, "error: {}\n", refusal.what());
    return refusal.reason == "unsupported" ? steps::exit_unsupported
           : refusal.reason == "broken"    ? steps::exit_environment
                                           : steps::exit_bad_input;
}

int carry_out(const Request& request) {
    check_request(request);
    const simulator::Service service{STEPS_SERVICE};
    const simulator::Connection connection = service.connect();
    connection.ask(
        {"prepare", std::to_string(request.warp), request.gpu, request.html ? "page" : ""});
    const Ending ending = tools::run_in_foreground(service.on_simulated_gpu(request.command));
    const Report report = ask_for_report(connection, request);
    if (report.text.empty() && report.faults.empty()) {
        if (ending.course_exit_code() == 0) {
            throw steps::InputError{"the program ran no kernel, so there is nothing to inspect"};
        }
        fmt::print(stderr, "error: {} before it ran a kernel\n", describe(ending));
        return ending.course_exit_code();
    }

    std::signal(SIGPIPE, SIG_IGN);  // After `| head`, the files are still written and cleared up.
    if (request.csv) {
        steps::replace_file(*request.csv, report.csv);
    }
    if (request.estimates) {
        steps::replace_file(*request.estimates, report.estimates);
    }
    if (request.html) {
        steps::replace_file(*request.html, report.page);
    }
    const bool has_both = !report.faults.empty() && !report.text.empty();
    fmt::print("\n{:=^100}\n\n{}{}{}", " inspect ", report.faults, has_both ? "\n" : "",
               report.text);
    // A fault may be only the result of a launch that was refused.
    const int code = report.refusal.reason.empty() ? print_verdict(ending, report.faults)
                                                   : report_refusal(report.refusal);
    steps::finish_output();
    return code;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return carry_out(parse(argc, argv));
    } catch (const simulator::Refused& refusal) {
        return report_refusal(refusal);
    } catch (const tools::Interrupted& stop) {
        return Ending{.interrupt = stop.signal}.course_exit_code();
    } catch (...) {
        return steps::report_failure();
    }
}
