// The installed call.
#include <variant>

#include <steps/device.hpp>
#include <steps/scan.hpp>

#include "internal/arrays.hpp"
#include "internal/launch.hpp"
#include "levels.hpp"
#include "parts.hpp"
#include "single_pass.hpp"

namespace scan::tuned {
namespace {

using AnyScanner = std::variant<PartScanner, SinglePassScanner, LevelScanner>;

AnyScanner best_scanner(const steps::Lab& lab) {
    if (!steps::is_gpu(lab.device)) {
        return PartScanner{lab, lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()};
    }
    if (steps::has_extension(lab.device, SinglePassScanner::extension)) {
        return SinglePassScanner{lab};
    }
    return LevelScanner{lab, best_rung(lab.device)};
}

/// What a lab keeps.
struct Kept {
    explicit Kept(const steps::Lab& lab) : scanner{best_scanner(lab)} {}

    AnyScanner scanner;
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
    const Untimed untimed;
    Scratch scratch{lab};
    auto& scanner = scratch.kept<scan::tuned::Kept>().scanner;
    if (auto* levels = std::get_if<scan::tuned::LevelScanner>(&scanner)) {
        levels->enqueue(scratch, values, result, count);
    } else if (auto* parts = std::get_if<scan::tuned::PartScanner>(&scanner)) {
        parts->enqueue(lab, values, result, count);
    } else {
        std::get<scan::tuned::SinglePassScanner>(scanner).enqueue(lab, values, result, count);
    }
}
