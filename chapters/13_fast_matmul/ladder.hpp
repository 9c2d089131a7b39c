#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <steps/kernel_file.hpp>
#include <steps/opencl.hpp>

namespace fast_matmul {

/// How a kernel shares out the work, which decides its launch and the form of its inputs.
enum class Layout {
    down_columns,  ///< One element for each item; neighbouring items go down a column of C.
    along_rows,    ///< One element for each item; neighbouring items go along a row of C.
    patches,       ///< One patch for each item, in a 1D group.
    quads,         ///< As `patches`, with A and B padded for float4 loads.
    warps,         ///< As `quads`, in whole warps of 4 x 8 items.
    vectors,       ///< One patch for each group of one item, with B padded to whole patches.
    panels,        ///< A few patches for each group of one item, with B packed.
};

/// The kind of device that a rung is meant for. Every rung is right on every device.
enum class Suits { any, gpu, cpu };

/// One kernel of the ladder.
struct Rung {
    int number = 0;                        ///< As in its file's name.
    std::string name;                      ///< As `--variant` takes it.
    Suits suits = Suits::any;              ///< Whose ladder it is on.
    Layout layout = Layout::along_rows;    ///< How to launch it.
    std::size_t tile_pairs = 0;            ///< How many pairs of tiles it keeps in local memory.
    std::vector<steps::KernelFile> files;  ///< The files that it shares, then its own.
};

/// Every rung, in order.
const std::vector<Rung>& all_rungs();

/// The rung called `name`. Throws steps::InputError if there is none.
const Rung& rung_named(std::string_view name);

/// The rungs that suit `device`, the fastest last. A device that is neither plainly a GPU nor
/// plainly a CPU, such as a simulator, gets them all.
std::vector<Rung> ladder_for(const cl::Device& device);

}  // namespace fast_matmul
