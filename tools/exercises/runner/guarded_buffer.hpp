// Catching a stray write on a real device, where nothing checks an address.
#pragma once

#include <cstddef>
#include <string>

#include "runner/argument.hpp"

namespace exercises {

/// A buffer cut from the middle of a larger one, whose two ends hold a known pattern.
class GuardedBuffer {
public:
    GuardedBuffer(const cl::Context& context, const cl::CommandQueue& queue, const Bytes& contents);

    const cl::Buffer& buffer() const { return inner_; }

    /// What the buffer holds now.
    Bytes read() const;

    /// Says which guard zone of the buffer `name` has been written to; empty if neither has.
    std::string describe_damage(const std::string& name) const;

private:
    cl::CommandQueue queue_;
    Bytes before_;  ///< Guard zone, contents, guard zone.
    cl::Buffer outer_;
    cl::Buffer inner_;
};

}  // namespace exercises
