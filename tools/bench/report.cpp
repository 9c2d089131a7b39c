#include "report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/system.hpp>

namespace bench {
namespace {

/// The work in a second. For GB/s and GFLOP/s, in thousands of millions.
double rate(const Row& row, const std::string& unit) {
    return row.work / row.ms * (unit.starts_with('G') ? 1e-6 : 1e3);
}

/// Says what the row `steps` is: `steps::matmul` for an installed call, `steps (wide)` for a rung.
std::string label(const Row& row, const std::string& best) {
    if (row.implementation != "steps" || best.empty()) {
        return row.implementation;
    }
    return best.starts_with("steps::") ? best : fmt::format("steps ({})", best);
}

/// Drivers and libraries choose these words, and a line break in them would end the comment.
std::string comment(const std::string& key, std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return fmt::format("# {}: {}\n", key, text);
}

}  // namespace

std::string table(const Result& result) {
    const std::vector<Row>& rows = result.outcome.rows;
    const auto ours = std::find_if(rows.begin(), rows.end(),
                                   [](const Row& row) { return row.implementation == "steps"; });
    std::string text = fmt::format("\n{:<30}{:>12}{:>12}{:>14}\n", result.name + " " + result.size,
                                   "ms", result.unit, "steps / this");
    for (const Row& row : rows) {
        const double speed = rate(row, result.unit);
        text += fmt::format("  {:<28}{:>12.4f}{:>12.1f}", label(row, result.outcome.best_rung),
                            row.ms, speed);
        text += ours == rows.end() ? "\n"
                                   : fmt::format("{:>13.2f}x\n", rate(*ours, result.unit) / speed);
    }
    return text;
}

std::string csv_rows(const Result& result) {
    std::string text;
    for (const Row& row : result.outcome.rows) {
        text +=
            fmt::format("{},{},{},{:.6f}\n", result.name, result.size, row.implementation, row.ms);
    }
    return text;
}

std::string absences(const Result& result) {
    std::string text;
    for (const auto& [peer, reason] : result.outcome.absent) {
        text += fmt::format("  {} is absent: {}\n", peer, reason);
    }
    return text.empty() ? text
                        : text + "  To install a peer, see \"Peers\" in docs/benchmark.md.\n";
}

std::string figures(const cl::Device& device, std::size_t rounds,
                    const std::vector<Result>& results) {
    std::map<std::string, std::string> versions;
    std::map<std::string, std::string> absent;
    std::string best;
    std::string rows;
    for (const Result& result : results) {
        versions.insert(result.outcome.versions.begin(), result.outcome.versions.end());
        absent.insert(result.outcome.absent.begin(), result.outcome.absent.end());
        if (!result.outcome.best_rung.empty()) {
            best += comment("steps", fmt::format("{},{},{}", result.name, result.size,
                                                 result.outcome.best_rung));
        }
        rows += csv_rows(result);
    }

    std::string text = comment("device", device.getInfo<CL_DEVICE_NAME>());
    text += comment("compute units", std::to_string(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()));
    text += comment("floats in a vector",
                    std::to_string(device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>()));
    text += comment("driver", fmt::format("{}, {}", device.getInfo<CL_DRIVER_VERSION>(),
                                          device.getInfo<CL_DEVICE_VERSION>()));
    if (steps::is_cpu(device) && steps::environment_variable("POCL_AFFINITY") == "1") {
        text +=
            comment("setting", "POCL_AFFINITY=1, which keeps each of PoCL's threads on one core");
    }
    for (const auto& [peer, version] : versions) {
        text += comment("peer", fmt::format("{} {}", peer, version));
    }
    for (const auto& [peer, reason] : absent) {
        text += comment("absent", fmt::format("{} ({})", peer, reason));
    }
    text += comment("method", fmt::format("every result verified first; data already on the "
                                          "device; wall clock over batches of runs after a "
                                          "warm-up; median of up to {} interleaved rounds",
                                          rounds));
    return text + best + std::string{csv_header} + rows;
}

}  // namespace bench
