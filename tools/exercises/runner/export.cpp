// The fields are those of Trial in tools/simulator/judge/trial.ts, with bytes in hexadecimal.
#include "runner/export.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace exercises {
namespace {

/// The least that OpenCL lets a device offer.
constexpr std::size_t device_queue_bytes = 256 * 1024;

std::string json_of(const cl::NDRange& range) {
    return fmt::format("[{}]", fmt::join(std::span{range.get(), range.dimensions()}, ","));
}

std::string json_of(const Argument& argument) {
    constexpr std::string_view hex_digits = "0123456789abcdef";
    std::string bytes(2 * argument.bytes.size(), '0');
    char* next = bytes.data();
    for (const std::size_t byte : argument.bytes) {
        *next++ = hex_digits[byte / 16];
        *next++ = hex_digits[byte % 16];
    }
    const std::string expected =
        argument.decode == nullptr
            ? ""
            : fmt::format(R"("expected":[{}],)", fmt::join(argument.expected, ","));
    return fmt::format(R"({{"type":"{}","bytes":"{}",{}{}"cols":{},"anyOrder":{},"tolerance":{}}})",
                       argument.type, bytes, expected,
                       argument.is_varied ? R"("isVaried":true,)" : "", argument.cols,
                       argument.any_order, argument.tolerance);
}

void print_trial(const Launch& launch, const Conditions& conditions, bool device_only) {
    std::vector<std::string> arguments;
    arguments.reserve(launch.arguments.size());
    for (const Argument& argument : launch.arguments) {
        arguments.push_back(json_of(argument));
    }
    const auto& [device_enqueue, sub_groups, sub_group_size, reversed, interleaved, queue_is_full,
                 macros] = conditions;
    std::vector<std::string> options;
    if (device_enqueue || sub_groups) {
        options.emplace_back(R"("-cl-std=CL2.0")");
    }
    if (launch.is_planned()) {
        options.emplace_back(R"("-D__PLAN__")");
    }
    for (const auto& [name, value] : macros) {
        options.push_back(fmt::format(R"("-D{}={}")", name, value));
    }
    const std::size_t queue_bytes = queue_is_full ? 0 : device_queue_bytes;
    std::string optional;
    optional += launch.target ? R"("target":)" + json_of(*launch.target) + ',' : "";
    if (launch.time) {
        optional += fmt::format(R"("time":{{"microseconds":{},"copies":{}}},)",
                                launch.time->microseconds, launch.time->copies);
    }
    optional += sub_group_size > 0 ? fmt::format(R"("subGroupSize":{},)", sub_group_size) : "";
    optional += device_enqueue ? fmt::format(R"("deviceQueue":{},)", queue_bytes) : "";
    fmt::print(R"({{"label":"{}","global":{},"group":{},"arguments":[{}],{})", launch.label,
               json_of(launch.global), json_of(launch.group), fmt::join(arguments, ","), optional);
    fmt::print(R"("options":[{}],"reversed":{},"interleaved":{},"deviceOnly":{}}}{})",
               fmt::join(options, ","), reversed, interleaved, device_only, '\n');
}

}  // namespace

std::string json_of(const Target& target) {
    // This stops compiling when a target gains a field that is not exported.
    const auto& [global, local, global_bytes, global_atomics, sectors, passes, warp_steps,
                 microseconds, active_lanes, bytes_read, child_workers, sub_group_reductions,
                 method, unevenness] = target;
    std::string limits;
    for (const auto& [name, limit] : {std::pair{"global", global},
                                      {"local", local},
                                      {"globalBytes", global_bytes},
                                      {"globalAtomics", global_atomics},
                                      {"sectors", sectors},
                                      {"passes", passes},
                                      {"warpSteps", warp_steps},
                                      {"microseconds", microseconds},
                                      {"activeLanes", active_lanes},
                                      {"bytesRead", bytes_read},
                                      {"childWorkers", child_workers},
                                      {"subGroupReductions", sub_group_reductions}}) {
        limits += limit ? fmt::format(R"("{}":{},)", name, *limit) : "";
    }
    constexpr std::array methods{"any", "barrier", "local-memory", "tree"};
    return fmt::format(R"({{{}"method":"{}","unevenness":{}}})", limits,
                       methods.at(static_cast<std::size_t>(method)), unevenness);
}

void export_trials(void (*check)(Trials&)) {
    std::vector<std::pair<std::string, Conditions>> printed;
    Trials small{Where::simulator, [&](const Launch& launch, const Conditions& conditions) {
                     printed.emplace_back(launch.label, conditions);
                     print_trial(launch, conditions, false);
                 }};
    check(small);

    Trials large{Where::real_device, [&](const Launch& launch, const Conditions& conditions) {
                     if (std::ranges::count(printed, std::pair{launch.label, conditions}) == 0) {
                         print_trial(launch, conditions, true);
                     }
                 }};
    large.random.repeat();  // Or a reader would fetch megabytes for each exercise.
    check(large);
}

}  // namespace exercises
