// A case is one job, such as a matrix product, that several implementations race to do.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

class Trial;

/// A problem's sides, in the order of its case's `form`.
using Size = std::vector<std::size_t>;

/// The sizes that a case runs by default on one kind of device.
struct Schedule {
    std::vector<Size> ladder;  ///< Where every rung runs.
    std::vector<Size> sweep;   ///< Where only the row `steps` meets the peers.
};

struct Case {
    std::string name;
    std::string form;  ///< What a size looks like: "N", "WxH" or "MxNxK".
    std::string unit;  ///< "GB/s" if work is counted in bytes, "GFLOP/s", or "tokens/s".
    Size largest;      ///< The limit of each side, if the case has one.
    Schedule gpu;
    Schedule cpu;  ///< For any device that is not a GPU.

    /// Makes the data, adds the contenders to the trial, and ends with `trial.race(work)`.
    std::function<void(Trial&)> run;
};

/// The cases of all the folders in tools/bench/cases.
std::vector<Case> all_cases();

/// Reads "4096" or "1920x1080". Throws steps::InputError for anything else.
Size parse_size(const std::string& text);

/// The reverse of parse_size().
std::string to_text(const Size& size);

/// `size` with as many sides as `form` has: one number stands for all. Empty if it cannot fit.
std::optional<Size> fit(const Size& size, const std::string& form);

}  // namespace bench
