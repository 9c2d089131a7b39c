// The installed call. It plans each size of product once, and launches the plan at every call.
#include <algorithm>
#include <map>
#include <tuple>

#include <steps/fast_matmul.hpp>

#include "13_fast_matmul/fast_matmul.hpp"
#include "internal/arrays.hpp"
#include "internal/launch.hpp"
#include "internal/scratch.hpp"

namespace fast_matmul::tuned {
namespace {

// [begin plans]
/// What a lab keeps between calls.
class Plans {
public:
    explicit Plans(const steps::Lab& /*lab*/) {}

    const Plan& plan_for(const steps::Lab& lab, const Task& task) {
        const Key key{task.sizes.m,
                      task.sizes.n,
                      task.sizes.k,
                      task.options.transpose_a,
                      task.options.transpose_b,
                      task.is_scaled()};
        if (const auto found = plans_.find(key); found != plans_.end()) {
            return found->second;
        }
        if (plans_.size() == most_plans) {
            plans_.clear();  // The kernels stay, so planning a size again builds nothing.
        }
        return plans_[key] = plan_highest(lab, kernels_, ladder_for(lab.device, task), task);
    }

private:
    using Key = std::tuple<std::size_t, std::size_t, std::size_t, bool, bool, bool>;
    static constexpr std::size_t most_plans = 4096;

    std::map<Key, Plan> plans_;
    KernelCache kernels_;
};
// [end plans]

void multiply(steps::Scratch& scratch, const cl::Buffer& a, const cl::Buffer& b,
              const cl::Buffer& c, const Task& task) {
    const Plan& plan = scratch.kept<Plans>().plan_for(scratch.lab(), task);
    plan.enqueue(scratch.lab(), task, a, b, c, [&](std::size_t floats, std::string_view name) {
        return scratch.buffer<float>(floats, name);
    });
}

/// C = beta * C, for a product that adds nothing.
void scale(steps::Scratch& scratch, const cl::Buffer& c, std::size_t m, std::size_t n, float beta) {
    cl::CommandQueue& queue = scratch.lab().queue;
    if (beta == 0) {
        queue.enqueueFillBuffer(c, 0.0F, 0, m * n * sizeof(float));
    } else if (beta != 1) {  // A column of zeros times a row of zeros needs no kernel of its own.
        const cl::Buffer zeros = scratch.buffer<float>(std::max(m, n), "zeros");
        queue.enqueueFillBuffer(zeros, 0.0F, 0, std::max(m, n) * sizeof(float));
        multiply(scratch, zeros, zeros, c, {{m, n, 1}, {.beta = beta}});
    }
}

}  // namespace
}  // namespace fast_matmul::tuned

void steps::matmul(const Lab& lab, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                   std::size_t m, std::size_t n, std::size_t k) {
    matmul(lab, a, b, c, m, n, k, {});
}

void steps::matmul(const Lab& lab, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                   std::size_t m, std::size_t n, std::size_t k, const MatmulOptions& options) {
    using namespace fast_matmul::tuned;
    if (m == 0 || n == 0) {
        return;
    }
    require_array(lab, c, element_count(m, n), sizeof(float), "c");
    if (k > 0) {
        require_array(lab, a, element_count(m, k), sizeof(float), "a");
        require_array(lab, b, element_count(k, n), sizeof(float), "b");
        require_apart(a, c, "a", "c");
        require_apart(b, c, "b", "c");
    }
    const Untimed untimed;
    Scratch scratch{lab};
    if (k == 0 || options.alpha == 0) {
        scale(scratch, c, m, n, options.beta);
        return;
    }

    // One row or one column lies in memory just as its transpose does.
    MatmulOptions plain = options;
    plain.transpose_a = options.transpose_a && m > 1 && k > 1;
    plain.transpose_b = options.transpose_b && n > 1 && k > 1;
    if ((m == 1 && plain.transpose_b) || (n == 1 && plain.transpose_a)) {
        // So if C is one, compute its transpose, B' * A', which reads the matrix as it is stored.
        multiply(scratch, b, a, c, {{n, m, k}, {.alpha = options.alpha, .beta = options.beta}});
    } else {
        multiply(scratch, a, b, c, {{m, n, k}, plain});
    }
}
