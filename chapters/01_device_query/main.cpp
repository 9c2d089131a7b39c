#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>

#include "demo.hpp"

int main(int argc, char** argv) try {
    steps::CommandLine command_line{"Chapter 1: lists every OpenCL platform and device.",
                                    steps::Takes::device};
    const steps::Options options = command_line.parse(argc, argv);

    const std::vector<device_query::Platform> platforms = device_query::query_platforms();

    // The device that every other chapter would run on, given the same --device.
    cl_device_id chosen = steps::choose_device(options.device).get();
    print_platforms(platforms, chosen);

    std::size_t devices = 0;
    for (const device_query::Platform& platform : platforms) {
        devices += platform.devices.size();
    }
    fmt::print("PASS: found {} platform(s) and {} device(s)\n", platforms.size(), devices);
    steps::finish_output();  // A full disk must not pass for success.
    return steps::exit_verified;
} catch (...) {
    return steps::report_failure();
}
