// The fields are those of Trial in tools/simulator/judge/trial.ts, with bytes in hexadecimal.
#include "runner/export.hpp"

#include <array>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/check.hpp"

namespace exercises {
namespace {

std::string json_of(const cl::NDRange& range) {
    return fmt::format("[{}]", fmt::join(std::span{range.get(), range.dimensions()}, ","));
}

std::string json_of(const Argument& argument) {
    constexpr std::string_view hex_digits = "0123456789abcdef";
    std::string bytes;
    for (const std::size_t byte : argument.bytes) {
        bytes += hex_digits[byte / 16];
        bytes += hex_digits[byte % 16];
    }
    const std::string expected =
        argument.decode == nullptr
            ? ""
            : fmt::format(R"("expected":[{}],)", fmt::join(argument.expected, ","));
    return fmt::format(R"({{"type":"{}","bytes":"{}",{}"cols":{},"anyOrder":{},"tolerance":{}}})",
                       argument.type, bytes, expected, argument.cols, argument.any_order,
                       argument.tolerance);
}

std::string json_of(const Target& target) {
    // This stops compiling when a target gains a field that is not exported.
    const auto& [global, local, global_bytes, global_atomics, sectors, passes, warp_steps,
                 active_lanes, bytes_read, method, unevenness] = target;
    std::string limits;
    for (const auto& [name, limit] : {std::pair{"global", global},
                                      {"local", local},
                                      {"globalBytes", global_bytes},
                                      {"globalAtomics", global_atomics},
                                      {"sectors", sectors},
                                      {"passes", passes},
                                      {"warpSteps", warp_steps},
                                      {"activeLanes", active_lanes},
                                      {"bytesRead", bytes_read}}) {
        limits += limit ? fmt::format(R"("{}":{},)", name, *limit) : "";
    }
    constexpr std::array methods{"any", "barrier", "local-memory", "tree"};
    return fmt::format(R"({{{}"method":"{}","unevenness":{}}})", limits,
                       methods.at(static_cast<std::size_t>(method)), unevenness);
}

void print_trial(const Launch& launch, bool reversed, bool device_only) {
    std::vector<std::string> arguments;
    arguments.reserve(launch.arguments.size());
    for (const Argument& argument : launch.arguments) {
        arguments.push_back(json_of(argument));
    }
    const std::string target = launch.target ? R"("target":)" + json_of(*launch.target) + ',' : "";
    fmt::print(R"({{"label":"{}","global":{},"group":{},"arguments":[{}],{})", launch.label,
               json_of(launch.global), json_of(launch.group), fmt::join(arguments, ","), target);
    std::vector<std::string> rules;
    rules.reserve(launch.rules.size());
    for (const auto& [pattern, complaint] : launch.rules) {
        rules.push_back(fmt::format(R"({{"pattern":{:?},"complaint":{:?}}})", pattern, complaint));
    }
    fmt::print(R"("rules":[{}],)", fmt::join(rules, ","));
    fmt::print("\"reversed\":{},\"deviceOnly\":{}}}\n", reversed, device_only);
}

}  // namespace

void export_trials(const cl::Device& device, const Mailbox& mailbox, Watchdog& watchdog) {
    std::set<std::pair<std::string, bool>> simulated;
    for (const Mode mode : {Mode::simulation, Mode::device}) {
        Trials trials{device, mode, mailbox, watchdog};
        if (mode == Mode::device) {
            trials.random.repeat();  // Or a reader would fetch megabytes for each exercise.
        }
        trials.divert([&](const Launch& launch, bool reversed) {
            if (mode == Mode::simulation) {
                simulated.emplace(launch.label, reversed);
                print_trial(launch, reversed, false);
            } else if (!simulated.contains({launch.label, reversed})) {
                print_trial(launch, reversed, true);
            }
        });
        all_checks().at(trials.answer().name)(trials);
    }
}

}  // namespace exercises
