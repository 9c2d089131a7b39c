#include "demo/ladder.hpp"

namespace demo {

std::optional<double> Ladder::climb(const Entry& entry) {
    bool passed = true;
    for (const auto& [label, test] : entry.tests) {
        passed = run_.check(label.empty() ? entry.name : entry.name + ", " + label, test) && passed;
    }
    Row row{entry.name};
    if (passed) {
        row.ms = run_.time(entry.name, entry.measure);
    }
    row.details = entry.details ? entry.details() : "";
    return rows_.emplace_back(row).ms;
}

bool Ladder::can_climb(std::string_view rung, std::string_view extension) const {
    const bool has_it = steps::has_extension(run_.lab.device, extension);
    if (!has_it) {
        fmt::print("Skipped: {} needs {}, which this device lacks\n", rung, extension);
    }
    return has_it;
}

bool Ladder::is_right() const {
    return std::all_of(rows_.begin(), rows_.end(), [](const Row& row) { return row.ms; });
}

std::string Ladder::speed(double ms) const {
    return ms > 0 ? fmt::format("{:>11.3f}{:>10.2f}", ms, table_.work / ms / 1e6)
                  : "  too short for the device's clock to measure";
}

void Ladder::print(std::optional<double> ms_of_copy) const {
    std::size_t width = 8;
    for (const Row& row : rows_) {
        width = std::max(width, row.name.size() + 2);
    }
    fmt::print("\n{}{}{:<{}}{}{:>11}{:>10}{:>11}\n", table_.title, table_.title.empty() ? "" : "\n",
               "rung", width, table_.details, "ms", table_.unit, ms_of_copy ? "of a copy" : "gain");
    double earlier_ms = 0;
    for (const Row& row : rows_) {
        const double ms = row.ms.value_or(0);
        fmt::print("{:<{}}{}{}", row.name, width, row.details, row.ms ? speed(ms) : "      wrong");
        if (ms > 0 && ms_of_copy) {
            fmt::print("{:>10.1f}%", 100 * *ms_of_copy / ms);
        } else if (ms > 0 && earlier_ms > 0) {
            fmt::print("{:>10.2f}x", earlier_ms / ms);
        }
        fmt::print("\n");
        earlier_ms = table_.gain_over_first && earlier_ms > 0 ? earlier_ms : ms;
    }
    if (ms_of_copy) {
        fmt::print("{:<{}}{}\n", "(copy)", width + table_.details.size(), speed(*ms_of_copy));
    }
    fmt::print("\n");
}

double copy_ms(const steps::Lab& lab, const cl::Buffer& from, const cl::Buffer& to,
               std::size_t bytes) {
    cl::Event done;
    lab.queue.enqueueCopyBuffer(from, to, 0, 0, bytes, nullptr, &done);
    return steps::event_ms(done);
}

}  // namespace demo
