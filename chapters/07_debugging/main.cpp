#include "demo.hpp"

int main(int argc, char** argv) try {
    std::string wanted = "all";
    bool fixed_only = false;
    steps::CommandLine command_line{"Chapter 7: finds ten bugs, and checks the fix for each."};
    command_line.choice("--bug", wanted, debugging::bug_names(), "Which bug to show (default all)");
    command_line.flag("--fixed-only", fixed_only, "Leave out the broken code");

    demo::Run run{command_line.parse(argc, argv)};
    debugging::show_bugs(run, wanted, fixed_only);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
