#include "byte_pairs.hpp"

#include <algorithm>

#include "11_histogram/histogram.hpp"
#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace histogram::tuned {

BytePairCounter::BytePairCounter(const steps::Lab& lab, std::size_t cores)
    : cores_{cores}, kernel_{lab.build({kernels::byte_pairs}), "count_byte_pairs"} {}

std::vector<cl::Event> BytePairCounter::enqueue(const steps::Lab& lab, const cl::Buffer& bytes,
                                                std::size_t count, const cl::Buffer& bins) {
    // Waking a further core and merging its table take about as long as counting this many bytes.
    constexpr std::size_t least_per_core = 1U << 16U;
    const std::size_t parts =
        std::clamp<std::size_t>(steps::element_count(count, 1) / least_per_core, 1, cores_);
    if (parts > table_count_) {
        tables_ = cl::Buffer{lab.context, CL_MEM_READ_WRITE, parts * bin_count * bin_count};
        table_count_ = parts;
    }
    std::vector<cl::Event> events;
    if (parts > 1) {
        lab.queue.enqueueFillBuffer(bins, cl_uint{0}, 0, bins_bytes, nullptr,
                                    &events.emplace_back());
    }
    events.push_back(steps::launch(lab.queue, kernel_, parts, 1, bytes, static_cast<cl_uint>(count),
                                   tables_, bins));
    return events;
}

}  // namespace histogram::tuned
