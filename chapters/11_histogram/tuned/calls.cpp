// The installed calls.
#include <variant>

#include <steps/device.hpp>
#include <steps/histogram.hpp>

#include "11_histogram/histogram.hpp"
#include "byte_pairs.hpp"
#include "internal/arrays.hpp"
#include "internal/launch.hpp"
#include "internal/scratch.hpp"
#include "one_launch.hpp"

namespace histogram::tuned {
namespace {

using AnyCounter = std::variant<BytePairCounter, OneLaunchCounter, Counter>;

AnyCounter best_counter(const steps::Lab& lab) {
    if (!steps::is_gpu(lab.device)) {
        return BytePairCounter{lab, lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()};
    }
    if (steps::has_extension(lab.device, OneLaunchCounter::extension)) {
        return OneLaunchCounter{lab};
    }
    return Counter{lab, best_rung(lab.device)};
}

/// What a lab keeps.
struct Kept {
    explicit Kept(const steps::Lab& lab) : counter{best_counter(lab)} {}

    AnyCounter counter;
};

void enqueue(steps::Scratch& scratch, const cl::Buffer& bytes, std::size_t count,
             const cl::Buffer& counts) {
    std::visit([&](auto& counter) { counter.enqueue(scratch.lab(), bytes, count, counts); },
               scratch.kept<Kept>().counter);
}

}  // namespace
}  // namespace histogram::tuned

std::vector<cl_uint> steps::byte_histogram(const Lab& lab, const cl::Buffer& bytes,
                                           std::size_t count) {
    if (count == 0) {
        return std::vector<cl_uint>(histogram::bin_count);
    }
    require_array(lab, bytes, count, 1, "bytes");
    const Untimed untimed;
    Scratch scratch{lab};
    const cl::Buffer counts = scratch.buffer<cl_uint>(histogram::bin_count, "counts");
    histogram::tuned::enqueue(scratch, bytes, count, counts);
    return lab.download<cl_uint>(counts, histogram::bin_count);
}

void steps::byte_histogram(const Lab& lab, const cl::Buffer& bytes, std::size_t count,
                           const cl::Buffer& counts) {
    require_array(lab, counts, histogram::bin_count, sizeof(cl_uint), "counts");
    if (count == 0) {
        lab.queue.enqueueFillBuffer(counts, cl_uint{0}, 0, histogram::bins_bytes);
        return;
    }
    require_array(lab, bytes, count, 1, "bytes");
    require_apart(bytes, counts, "bytes", "counts");
    const Untimed untimed;
    Scratch scratch{lab};
    histogram::tuned::enqueue(scratch, bytes, count, counts);
}
