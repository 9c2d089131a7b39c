// The exercise checker: the command line in, one command, an exit code out.
#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "checker/commands.hpp"
#include "checker/inspection.hpp"
#include "checker/project.hpp"
#include "shared/support.hpp"

namespace {

using namespace exercises;

struct Request {
    std::string command = "list";
    std::string name;
    std::optional<std::string> file;
    ReportFiles reports;
    std::vector<std::string> project_options;
    std::string device;
    std::string workspace = steps::environment_variable("STEPS_WORKSPACE");
};

Request parse(int argc, char** argv) {
    Request request;
    CLI::App app{"Checks your answers to the course's exercises, and explains each mistake.",
                 "exercises"};
    app.fallthrough()->require_subcommand(0, 1);
    const auto add_shared_options = [&](CLI::App& to) {
        to.add_option("--device", request.device,
                      "The device: gpu, cpu, a part of its name, or its index in 01_device_query "
                      "(also STEPS_DEVICE)");
        to.add_option("--workspace", request.workspace,
                      "The folder of your answers (also STEPS_WORKSPACE; default: workspace/)");
    };
    add_shared_options(app);
    const auto add_command = [&](const char* command, const char* help) {
        return app.add_subcommand(command, help)->add_option("NAME", request.name, "An exercise");
    };
    app.add_subcommand("list", "List the exercises in order, with your progress");
    CLI::Option* name = add_command("check", "Check NAME, or the next unsolved exercise");
    app.get_subcommand("check")
        ->add_option("--file", request.file, "Check this file, and leave the workspace alone")
        ->needs(name);
    add_command("watch", "Check NAME, or the next unsolved exercise, each time you save its file");
    add_command("inspect", "Show what each line of your answer would cost on a GPU")->required();
    CLI::App* inspect = app.get_subcommand("inspect");
    inspect->add_option("--file", request.file, "Inspect this file, and leave the workspace alone");
    inspect->add_option("--csv", request.reports.csv, "Also write the costs to this CSV file");
    inspect->add_option("--html", request.reports.html,
                        "Also write an HTML page that draws the memory requests");
    CLI::App* project = app.add_subcommand(
        "project", "Run a whole project with your kernels, and show or save its result");
    project->add_option("CHAPTER", request.name, "The project's number or name")->required();
    project->footer("Any other option goes to the project's program.")->fallthrough(false);
    project->allow_extras();
    add_shared_options(*project);
    add_command("hint", "Show the next hint for NAME")->required();
    add_command("solution", "Print an answer to NAME")->required();
    add_command("reset", "Start NAME again, keeping your text as a backup")->required();
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        steps::finish_output();
        throw steps::HelpShown{};
    } catch (const CLI::ParseError& error) {
        throw steps::InputError{fmt::format("{} (--help lists the commands)", error.what())};
    }
    request.project_options = project->remaining();
    for (const CLI::App* chosen : app.get_subcommands()) {
        request.command = chosen->get_name();
    }
    return request;
}

int exit_code(Status status) {
    if (status == Status::solved || status == Status::unsolved) {
        return status == Status::solved ? steps::exit_verified : steps::exit_wrong_result;
    }
    return steps::exit_unsupported;  // A failure of the machine is thrown.
}

int carry_out(const Request& request) {
    const fs::path root = STEPS_SOURCE_DIR;
    const fs::path folder = request.workspace;
    Judge judge{request.device};
    const Commands commands{load_catalog(root / "chapters"),
                            Workspace{folder.empty() ? root / "workspace" : folder}, request.device,
                            judge};
    if (request.command == "check") {
        return exit_code(request.file ? commands.check_file(request.name, *request.file)
                                      : commands.check(request.name));
    }
    if (request.command == "watch") {
        return exit_code(commands.watch(request.name));
    }
    if (request.command == "project") {
        return run_project(commands, request.name, request.project_options);
    }
    if (request.command == "inspect") {
        const Exercise& exercise = find_exercise(commands.catalog, request.name);
        if (request.file) {
            return exit_code(print_inspection(judge, exercise, *request.file, request.reports));
        }
        commands.workspace.open(exercise);
        return exit_code(
            print_inspection(judge, exercise, commands.workspace.file(exercise), request.reports));
    }
    if (request.command == "hint") {
        commands.hint(request.name);
    } else if (request.command == "solution") {
        commands.solution(request.name);
    } else if (request.command == "reset") {
        commands.reset(request.name);
    } else {
        commands.list();
    }
    return steps::exit_verified;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        catch_interrupts();
        const int code = carry_out(parse(argc, argv));
        steps::finish_output();
        return code;
    } catch (const Interrupted& interrupted) {
        fmt::print("\n");
        return 128 + interrupted.signal;  // As shells report it.
    } catch (...) {
        return steps::report_failure();
    }
}
