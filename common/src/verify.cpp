#include <steps/verify.hpp>

#include <cmath>

#include <fmt/format.h>
#include <steps/error.hpp>

#include "internal/kernel_dir.hpp"

namespace steps {

Check detail::sizes_differ(std::size_t got, std::size_t expected) {
    return {false, fmt::format("got {} values, expected {}", got, expected)};
}

Check detail::summarise(const Mismatches& wrong, std::size_t total, std::size_t cols) {
    if (wrong.count == 0) {
        return {true, total == 1 ? "the value matches" : fmt::format("all {} values match", total)};
    }
    const std::string place =
        cols == 0 ? fmt::format("index {}", wrong.first)
                  : fmt::format("row {}, column {}", wrong.first / cols, wrong.first % cols);
    std::string text =
        fmt::format("{} of {} values are wrong; the first is at {}: got {:.10g}, expected {:.10g}",
                    wrong.count, total, place, wrong.first_got, wrong.first_expected);
    if (wrong.poisoned == wrong.count) {
        const bool is_tail = wrong.first > 0 && wrong.first + wrong.count == total;
        text += is_tail ? "; all values from there on were never written, or never read back"
                        : "; they were never written";
    }
    return {false, text};
}

Check compare(const std::vector<float>& got, const std::vector<double>& expected,
              Tolerance tolerance, std::size_t cols) {
    return detail::compare(got, expected, cols, [tolerance](double value, double reference) {
        // Every comparison with NaN is false, so ask "is it close?", never "is it far?".
        return std::abs(value - reference) <=
               tolerance.absolute + tolerance.relative * std::abs(reference);
    });
}

void Verdict::add(std::string_view label, const Check& check) {
    fmt::print("{:<6}{}: {}\n", check.passed ? "ok" : "WRONG", label, check.detail);
    ++checks_;
    if (!check.passed && first_failure_.empty()) {
        first_failure_ = fmt::format("{}: {}", label, check.detail);
    }
}

int Verdict::finish() const {
    print_taken_kernel_files(stdout);
    const bool passed = checks_ > 0 && first_failure_.empty();
    if (passed) {
        fmt::print("PASS: {0} of {0} checks\n", checks_);
    } else {
        fmt::print("FAIL: {}\n", checks_ == 0 ? "nothing was checked" : first_failure_);
    }
    finish_output();
    return passed ? exit_verified : exit_wrong_result;
}

}  // namespace steps
