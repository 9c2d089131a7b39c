#pragma once

#include <steps/lab.hpp>

namespace scan {

/// One way to scan a tile, which is `group * per_item` values.
struct Rung {
    std::string_view name;   ///< Its kernels are `total_` and `scan_`, each with this name.
    steps::KernelFile file;  ///< Where those kernels are.
    std::size_t group;       ///< Work-items in a group, if the device allows so many.
    std::size_t per_item;    ///< Values that each work-item handles.
};

/// The rungs, in the lesson's order: pairs, wide and solo.
std::vector<Rung> rungs();

/// The fastest of those for this kind of device.
Rung best_rung(const cl::Device& device);

/// Computes exclusive prefix sums of `count` unsigned integers, which wrap around at 2^32.
/// It keeps its kernels and its scratch buffers from one scan to the next.
class Scanner {
public:
    /// Builds the kernels of `rung`, with any further `options`, and makes a buffer for each level.
    Scanner(const steps::Lab& lab, const Rung& rung, std::size_t count,
            const std::string& options = {});

    /// Enqueues the launches that set each `result[i]` to the sum of the values before
    /// `values[i]`, and returns their events. `result` may be `values` itself.
    std::vector<cl::Event> enqueue(const cl::Buffer& values, const cl::Buffer& result);

    /// Waits for the latest scan, and returns the sum of all its values.
    cl_uint total() const;

private:
    /// The first level is the values; each further one holds a total for each tile below it.
    struct Level {
        std::size_t count;
        cl::EnqueueArgs launch;  // One group for each tile.
        cl::Buffer totals;       // Scanned in place, which turns them into the tiles' offsets.
    };

    steps::Lab lab_;
    cl::Program program_;
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::LocalSpaceArg> total_tiles_;
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::Buffer, cl::LocalSpaceArg> scan_tiles_;
    cl::LocalSpaceArg sums_{};
    std::vector<Level> levels_;
};

/// Those of the unsigned integers in `values` that are at least `least`, in their order.
std::vector<cl_uint> compact(const steps::Lab& lab, const cl::Buffer& values, cl_uint least);

}  // namespace scan
