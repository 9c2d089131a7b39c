// The installed call.
#include <map>
#include <optional>

#include <steps/device.hpp>
#include <steps/scan.hpp>

#include "internal/arrays.hpp"
#include "levels.hpp"
#include "single_pass.hpp"

namespace scan::tuned {
namespace {

// [begin cpu]
/// While the values and their sums fit in the cache, one core that reads them once is faster than
/// several cores that read them twice. Such an array is scanned as a single tile.
std::size_t cpu_tile(std::size_t count) {
    constexpr std::size_t most_for_one_core = 1U << 21U;
    return count <= most_for_one_core ? most_for_one_core : 1U << 16U;
}
// [end cpu]

/// What a lab keeps: the scanners that suit its device.
class Scanners {
public:
    explicit Scanners(const steps::Lab& lab) : rung_{best_rung(lab.device)} {
        if (steps::is_gpu(lab.device) &&
            steps::has_extension(lab.device, SinglePassScanner::extension)) {
            single_pass_.emplace(lab);
        }
    }

    void enqueue(steps::Scratch& scratch, const cl::Buffer& values, const cl::Buffer& result,
                 std::size_t count) {
        if (single_pass_) {
            single_pass_->enqueue(scratch.lab(), values, result, count);
            return;
        }
        Rung rung = rung_;
        if (rung.group == 1) {
            rung.per_item = cpu_tile(count);
        }
        LevelScanner& scanner =
            by_per_item_.try_emplace(rung.per_item, scratch.lab(), rung).first->second;
        scanner.enqueue(scratch, values, result, count);
    }

private:
    Rung rung_;
    std::optional<SinglePassScanner> single_pass_;
    std::map<std::size_t, LevelScanner> by_per_item_;
};

}  // namespace
}  // namespace scan::tuned

void steps::exclusive_scan(const Lab& lab, const cl::Buffer& values, const cl::Buffer& result,
                           std::size_t count) {
    if (count == 0) {
        return;
    }
    require_array(lab, values, count, sizeof(cl_uint), "values");
    if (values.get() != result.get()) {
        require_array(lab, result, count, sizeof(cl_uint), "result");
        require_apart(values, result, "values", "result");
    }
    Scratch scratch{lab};
    scratch.kept<scan::tuned::Scanners>().enqueue(scratch, values, result, count);
}
