// A ladder is several kernels for one job, each a rung. This checks, times and tabulates them.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "demo/run.hpp"

namespace demo {

/// What a ladder's table shows.
struct Table {
    std::string title;             ///< A line above it, if not empty.
    double work = 0;               ///< The bytes that the job must move, or its operations.
    std::string unit = "GB/s";     ///< Of `work`, in 10^9 a second.
    std::string details;           ///< The heading of the chapter's own columns.
    bool gain_over_first = false;  ///< Compare each row with the first, not with the one above.
};

/// One rung, ready to run.
struct Entry {
    std::string name;
    std::vector<std::pair<std::string, Test>> tests;  ///< Each with a label, which may be empty.
    std::function<double()> measure;                  ///< The milliseconds of one run.
    std::function<std::string()> details;             ///< Its own columns, asked for last.
};

class Ladder {
public:
    Ladder(Run& run, Table table) : run_{run}, table_{std::move(table)} {}

    /// Checks the rung and, if it is right, returns its time.
    std::optional<double> climb(const Entry& entry);

    /// True if the device has the `extension` that a rung needs. If not, says that it is skipped.
    bool can_climb(std::string_view rung, std::string_view extension) const;

    /// True if no rung has been wrong.
    bool is_right() const;

    /// Prints a row for each rung. Given a copy's time, the last column compares with that.
    void print(std::optional<double> ms_of_copy = {}) const;

private:
    struct Row {
        std::string name;
        std::string details;
        std::optional<double> ms;  // None if the result was wrong.
    };

    std::string speed(double ms) const;

    Run& run_;
    Table table_;
    std::vector<Row> rows_;
};

/// The milliseconds of one copy by the driver, which no kernel that moves as much should beat.
double copy_ms(const steps::Lab& lab, const cl::Buffer& from, const cl::Buffer& to,
               std::size_t bytes);

}  // namespace demo
