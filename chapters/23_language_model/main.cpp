#include "demo/run.hpp"

int main(int argc, char** argv) try {
    steps::CommandLine command_line{"Chapter 23: runs a language model."};
    demo::Run run{command_line.parse(argc, argv)};
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
