// The sort that steps::radix_sort runs on a CPU.
#include <algorithm>
#include <bit>
#include <map>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"
#include "internal/scratch.hpp"
#include "sorts.hpp"
#include "variant.hpp"

namespace radix_sort::tuned {
namespace {

constexpr std::size_t most_buckets = 2048;
constexpr std::size_t most_cells = 4096;   // Their counts still fit in the fastest cache.
constexpr std::size_t most_chunks = 64;    // Each chunk's work-item reads the counts of all.
constexpr std::size_t least_chunk = 8192;  // For fewer keys, another core saves less than it costs.

/// Small buckets are sorted in a faster cache, but filling more than 256 at once is slow. So there
/// are more only if a bucket would otherwise be large.
std::size_t buckets_for(std::size_t count) {
    const std::size_t wanted =
        std::max(std::clamp<std::size_t>(count / 8192, 16, 256), steps::divide_up(count, 16384));
    return std::min(std::bit_ceil(wanted), most_buckets);
}

struct BucketKernels {
    cl::Kernel count;
    cl::Kernel fill;
    cl::Kernel sort;
};

/// What a lab keeps from one sort to the next.
struct Kept {
    explicit Kept(const steps::Lab& lab)
        : cores{lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()} {}

    BucketKernels& kernels_for(const steps::Lab& lab, const Data& data) {
        if (!built.contains(variant_of(data))) {
            // Without -w, PoCL prints a harmless warning about uint16 on most CPUs.
            const cl::Program program =
                lab.build({kernels::key_order, kernels::split, kernels::networks, kernels::buckets},
                          fmt::format("-w {} -D MAX_CELLS={} -D MAX_BUCKETS={}",
                                      variant_options(data), most_cells, most_buckets));
            built[variant_of(data)] = {
                {program, "count_cells"}, {program, "fill_buckets"}, {program, "sort_buckets"}};
        }
        return built.at(variant_of(data));
    }

    std::size_t cores;
    std::map<Variant, BucketKernels> built;
};

}  // namespace

bool suits_buckets(const cl::Device& device) {
    return steps::is_cpu(device);
}

void sort_buckets(const steps::Lab& lab, const Data& data) {
    steps::Scratch scratch{lab};
    Kept& kept = scratch.kept<Kept>();
    BucketKernels& built = kept.kernels_for(lab, data);
    const auto& [keys, values, with_values, count, type] = data;
    const cl::Buffer spare_keys = scratch.buffer<cl_uint>(count, "spare keys");
    const cl::Buffer spare_values =
        with_values ? scratch.buffer<cl_uint>(count, "spare values") : spare_keys;

    const std::size_t chunks = std::min({count / least_chunk, 2 * kept.cores, most_chunks});
    const auto buckets = static_cast<cl_uint>(chunks > 1 ? buckets_for(count) : 1);
    const cl::Buffer ends = scratch.buffer<cl_uint>(buckets, "ends");
    if (buckets > 1) {
        const auto chunk = static_cast<cl_uint>(steps::divide_up(count, chunks));
        const auto cells = static_cast<cl_uint>(std::min<std::size_t>(16 * buckets, most_cells));
        const cl::Buffer counts = scratch.buffer<cl_uint>(chunks * cells, "counts");
        steps::launch(lab.queue, built.count, chunks, 1, keys, count, chunk, cells, counts);
        steps::launch(lab.queue, built.fill, chunks, 1, keys, values, count, chunk, cells, buckets,
                      counts, spare_keys, spare_values, ends);
    }
    steps::launch(lab.queue, built.sort, buckets, 1, keys, values, count, ends, spare_keys,
                  spare_values);
}

}  // namespace radix_sort::tuned
