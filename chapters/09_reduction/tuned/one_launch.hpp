#pragma once

#include <cstddef>
#include <string_view>

#include <steps/lab.hpp>

namespace reduction::tuned {

enum class Operation { sum, minimum, maximum };

/// The kind of device for which the work is divided. Either layout is right on any device.
enum class Layout { gpu, cpu };

/// Combines floats into one, in one launch at any size. Its mailboxes last from one launch to the
/// next, so use it with one queue only.
class OneLaunchReducer {
public:
    static constexpr std::string_view name = "one_launch";

    /// Builds the kernel.
    OneLaunchReducer(const steps::Lab& lab, Operation operation, Layout layout);

    /// Enqueues the kernel that combines `count` floats, at least one, into `result[0]`.
    /// Returns what steps::launch does.
    cl::Event enqueue(const steps::Lab& lab, const cl::Buffer& values, std::size_t count,
                      const cl::Buffer& result);

    /// The most additions that any of `count` values goes through on its way to the sum.
    std::size_t longest_chain(std::size_t count) const;

private:
    std::size_t groups_for(std::size_t count) const;

    Layout layout_;
    cl::Kernel kernel_;
    std::size_t group_;
    std::size_t compute_units_;
    cl::Buffer mailboxes_;
    std::size_t mailbox_count_ = 0;
};

}  // namespace reduction::tuned
