// The installed calls.
#include <limits>
#include <map>

#include <steps/device.hpp>
#include <steps/reduction.hpp>

#include "internal/arrays.hpp"
#include "internal/launch.hpp"
#include "internal/scratch.hpp"
#include "one_launch.hpp"

namespace reduction::tuned {
namespace {

/// What a lab keeps: a reducer for each operation that has been used.
struct Reducers {
    explicit Reducers(const steps::Lab& lab)
        : layout{steps::is_gpu(lab.device) ? Layout::gpu : Layout::cpu} {}

    Layout layout;
    std::map<Operation, OneLaunchReducer> built;
};

void enqueue(steps::Scratch& scratch, Operation operation, const cl::Buffer& values,
             std::size_t count, const cl::Buffer& result) {
    const steps::Lab& lab = scratch.lab();
    auto& [layout, built] = scratch.kept<Reducers>();
    OneLaunchReducer& reducer = built.try_emplace(operation, lab, operation, layout).first->second;
    reducer.enqueue(lab, values, count, result);
}

/// `identity` is the result of no values.
void reduce(const steps::Lab& lab, Operation operation, float identity, const cl::Buffer& values,
            std::size_t count, const cl::Buffer& result) {
    steps::require_array(lab, result, 1, sizeof(float), "result");
    if (count == 0) {
        lab.queue.enqueueFillBuffer(result, identity, 0, sizeof(float));
        return;
    }
    steps::require_array(lab, values, count, sizeof(float), "values");
    steps::require_apart(values, result, "values", "result");
    const steps::Untimed untimed;
    steps::Scratch scratch{lab};
    enqueue(scratch, operation, values, count, result);
}

constexpr float infinity = std::numeric_limits<float>::infinity();

}  // namespace
}  // namespace reduction::tuned

namespace steps {

using namespace reduction::tuned;

float reduce_sum(const Lab& lab, const cl::Buffer& values, std::size_t count) {
    if (count == 0) {
        return 0;
    }
    require_array(lab, values, count, sizeof(float), "values");
    const Untimed untimed;
    Scratch scratch{lab};
    const cl::Buffer result = scratch.buffer<float>(1, "result");
    enqueue(scratch, Operation::sum, values, count, result);
    return lab.download<float>(result, 1).front();
}

void reduce_sum(const Lab& lab, const cl::Buffer& values, std::size_t count,
                const cl::Buffer& result) {
    reduce(lab, Operation::sum, 0, values, count, result);
}

void reduce_min(const Lab& lab, const cl::Buffer& values, std::size_t count,
                const cl::Buffer& result) {
    reduce(lab, Operation::minimum, infinity, values, count, result);
}

void reduce_max(const Lab& lab, const cl::Buffer& values, std::size_t count,
                const cl::Buffer& result) {
    reduce(lab, Operation::maximum, -infinity, values, count, result);
}

}  // namespace steps
