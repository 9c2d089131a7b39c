#pragma once

#include <steps/lab.hpp>

namespace reduction {

/// Adds up `count` floats as Reducer does, but in one launch at any size. It is for GPUs.
class OneLaunchReducer {
public:
    static constexpr std::string_view name = "one_launch";

    /// Builds the kernel, and makes its mailboxes.
    OneLaunchReducer(const steps::Lab& lab, std::size_t count);

    /// Enqueues the kernel that leaves the sum of `values` in `total`, and returns what
    /// steps::launch does.
    std::vector<cl::Event> enqueue(const cl::Buffer& values, const cl::Buffer& total);

    /// The sum of `values`, on the host.
    float sum(const cl::Buffer& values);

    /// The most additions that any value goes through on its way to the total.
    std::size_t longest_chain() const;

private:
    steps::Lab lab_;
    cl::Kernel kernel_;
    std::size_t count_;
    std::size_t group_;
    std::size_t rows_;  // The float4s that each work-item adds.
    std::size_t groups_;
    cl::Buffer mailboxes_;
};

}  // namespace reduction
