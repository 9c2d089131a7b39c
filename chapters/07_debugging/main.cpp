#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

#include "debugging.hpp"

int main(int argc, char** argv) try {
    using namespace debugging;
    std::vector<std::string> names{"all"};
    for (const Bug& bug : bugs()) {
        names.emplace_back(bug.name);
    }
    std::string wanted = "all";
    bool fixed_only = false;
    steps::CommandLine command_line{"Chapter 7: finds ten bugs, and checks the cure for each."};
    command_line.choice("--bug", wanted, names, "Which bug to show (default all)");
    command_line.flag("--fixed-only", fixed_only, "Leave out the broken code");
    const steps::Options options = command_line.parse(argc, argv);

    Lab lab{steps::announce_device(options.device), options};
    steps::Verdict verdict;
    for (const Bug& bug : bugs()) {
        if (wanted != "all" && wanted != bug.name) {
            continue;
        }
        fmt::print("\n{}: {}\n", bug.name, bug.description);
        if (!fixed_only) {
            show_broken(lab, bug, verdict);
        }
        verdict.add("fixed", bug.run(lab, Code::fixed));
    }
    fmt::print("\n");
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
