#pragma once

#include <steps/lab.hpp>

namespace histogram {

/// One bin for each value of a byte.
inline constexpr std::size_t bin_count = 256;

/// The size of one set of bins.
inline constexpr std::size_t bins_bytes = bin_count * sizeof(cl_uint);

/// One way to count a tile, which is `group * per_item` bytes.
struct Rung {
    std::string_view name;   ///< Its kernel is `count_` and this name.
    steps::KernelFile file;  ///< Where that kernel is.
    std::size_t group;       ///< Work-items in a group, if the device allows so many.
    std::size_t per_item;    ///< Bytes that each work-item counts.
    std::size_t copies = 1;  ///< Sets of bins for each group, if local memory holds so many.

    /// If not 0, the most groups for each compute unit. Each group then counts more than a tile.
    std::size_t groups_per_unit = 0;
};

/// The rungs, in the lesson's order: global, local, wide and solo.
std::vector<Rung> rungs();

/// The fastest of those for this kind of device.
Rung best_rung(const cl::Device& device);

/// The most copies of the bins, up to `wanted`, that fit in local memory. `build` makes the kernel
/// for a number of copies.
std::size_t copies_that_fit(const cl::Device& device, std::size_t wanted,
                            const std::function<cl::Kernel(std::size_t)>& build);

/// Counts how often each value occurs in a buffer of bytes.
class Counter {
public:
    /// Builds the kernel of `rung`.
    Counter(const steps::Lab& lab, const Rung& rung);

    /// Enqueues the commands that count the first `count` bytes into `bins`, and returns their
    /// events.
    std::vector<cl::Event> enqueue(const steps::Lab& lab, const cl::Buffer& bytes,
                                   std::size_t count, const cl::Buffer& bins);

private:
    std::size_t copies_;
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::LocalSpaceArg> kernel_;
    std::size_t group_;
    std::size_t tile_;
    std::size_t most_groups_;
};

/// The same counts, by a plain loop.
std::vector<cl_uint> count_on_cpu(const std::vector<cl_uchar>& bytes);

/// The new level for each old one, which spreads the counted `bins` evenly from 0 to 255.
/// If all the counts are in one bin, every level stays as it is.
std::vector<cl_uchar> equalising_table(const std::vector<cl_uint>& bins);

/// Each of `bytes` replaced by its entry in `table`, on the device.
std::vector<cl_uchar> look_up(const steps::Lab& lab, const cl::Buffer& bytes,
                              const std::vector<cl_uchar>& table);

}  // namespace histogram
