#include "parts.hpp"

#include <algorithm>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace scan::tuned {

PartScanner::PartScanner(const steps::Lab& lab, std::size_t cores)
    : cores_{cores},
      kernel_{lab.build({kernels::parts}), "scan_parts"},
      totals_{lab.context, CL_MEM_READ_WRITE, cores * sizeof(cl_uint)},
      total_{lab.context, CL_MEM_READ_WRITE, sizeof(cl_uint)} {
    steps::poison(lab.queue, total_);
}

std::vector<cl::Event> PartScanner::enqueue(const steps::Lab& lab, const cl::Buffer& values,
                                            const cl::Buffer& result, std::size_t count) {
    // Waking a further core takes about as long as scanning this many values.
    constexpr std::size_t least_per_core = 1U << 17U;
    const std::size_t parts =
        std::clamp<std::size_t>(steps::element_count(count, 1) / least_per_core, 1, cores_);
    // Scanning takes about twice as long as adding up, so the head is half as long as a part.
    const auto head =
        static_cast<cl_uint>(parts == 1 ? count : steps::round_up(count / (2 * parts + 1) + 1, 16));
    const auto launch = [&](cl_uint is_second) {
        return steps::launch(lab.queue, kernel_, parts, 1, values, static_cast<cl_uint>(count),
                             head, 2 * head, is_second, totals_, result, total_);
    };
    std::vector<cl::Event> events{launch(0)};
    if (parts > 1) {
        events.push_back(launch(1));
    }
    return events;
}

cl_uint PartScanner::total(const steps::Lab& lab) const {
    return lab.download<cl_uint>(total_).front();
}

}  // namespace scan::tuned
