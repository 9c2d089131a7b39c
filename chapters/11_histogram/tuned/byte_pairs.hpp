#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <steps/lab.hpp>

namespace histogram::tuned {

/// Counts bytes as Counter does, but two at a time. It is for CPUs.
/// It keeps its tables in one buffer, so use it with one queue only.
class BytePairCounter {
public:
    static constexpr std::string_view name = "byte_pairs";

    /// Builds the kernel, for at most `cores` parts.
    BytePairCounter(const steps::Lab& lab, std::size_t cores);

    /// Enqueues the commands that count the first `count` bytes into `bins`. Returns their events,
    /// of which the last is what steps::launch returns.
    std::vector<cl::Event> enqueue(const steps::Lab& lab, const cl::Buffer& bytes,
                                   std::size_t count, const cl::Buffer& bins);

private:
    std::size_t cores_;
    cl::Kernel kernel_;
    cl::Buffer tables_;
    std::size_t table_count_ = 0;
};

}  // namespace histogram::tuned
