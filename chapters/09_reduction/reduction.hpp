#pragma once

#include <steps/lab.hpp>
#include <steps/random.hpp>

namespace reduction {

/// One way to add up a tile, which is `group * per_item` values.
struct Rung {
    std::string_view name;   ///< Its kernel is `sum_` and this name.
    steps::KernelFile file;  ///< Where that kernel is.
    std::size_t group;       ///< Work-items in a group, if the device allows so many.
    std::size_t per_item;    ///< Values that each work-item adds on its own.
    std::size_t chain;       ///< The most additions that one of those values goes through there.
};

/// The rungs, in the lesson's order: tree, wide and solo.
std::vector<Rung> rungs();

/// Adds up `count` floats. It keeps its kernel and its scratch buffers from one sum to the next.
class Reducer {
public:
    /// Builds the kernel of `rung`, with any further `options`, and makes the scratch buffers.
    Reducer(const steps::Lab& lab, const Rung& rung, std::size_t count,
            const std::string& options = {});

    /// Enqueues the launches that leave the sum of `values` in `total`, and returns their events.
    std::vector<cl::Event> enqueue(const cl::Buffer& values, const cl::Buffer& total);

    /// The sum of `values`, on the host.
    float sum(const cl::Buffer& values);

    /// The most additions that any value goes through on its way to the total.
    std::size_t longest_chain() const;

private:
    steps::Lab lab_;
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::LocalSpaceArg> kernel_;
    std::size_t count_;
    std::size_t group_;
    std::size_t tile_;
    std::size_t chain_per_launch_;
    std::vector<cl::Buffer> tile_sums_;  // The output of each launch but the last.
};

/// Whole numbers whose float sum is exact in any order, and changes if any one is left out.
std::vector<float> exact_sum_values(steps::Random& random, std::size_t count);

/// The first try, in which every work-item adds to the same total. Its answer cannot be trusted.
float racy_sum(const steps::Lab& lab, const std::vector<float>& values);

}  // namespace reduction
