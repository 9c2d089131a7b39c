// The rungs come in families. Each has a file that holds its shapes, padding and launch.
#pragma once

#include <functional>
#include <optional>

#include <steps/lab.hpp>

#include "04_matrix_multiply/sizes.hpp"

namespace fast_matmul {

using matrix_multiply::Sizes;

/// The sizes that a kernel is built for.
struct Shape {
    /// A work-group computes a tile of C, and goes `depth` along k in each step.
    struct Tile {
        std::size_t rows = 1, cols = 1, depth = 1;
        bool operator==(const Tile&) const = default;
    } tile;

    /// A work-item computes a patch of that tile.
    struct Patch {
        std::size_t rows = 1, cols = 1;
        bool operator==(const Patch&) const = default;
    } patch;

    /// Rungs 11 and 12: how many groups the device runs at once. With 0, no tile is cut.
    std::size_t wave = 0;

    bool operator==(const Shape&) const = default;
};

/// A copy of A or B in the form that a kernel needs.
struct Copy {
    std::size_t rows = 0;
    std::size_t cols = 0;
    std::function<cl::Event(const steps::Lab&, const cl::Program&, const cl::Buffer& from,
                            const cl::Buffer& to)>
        enqueue;
};

/// A copy that adds zeros to the right of a matrix and below it; none if it would add nothing.
std::optional<Copy> padded_copy(std::size_t rows, std::size_t cols, std::size_t padded_rows,
                                std::size_t padded_cols);

/// The build options that give a kernel its shape.
std::string build_options(const Shape& shape);

/// Enqueues c = a * b, and returns an event for each kernel.
using Launch = std::function<std::vector<cl::Event>(const cl::Buffer& a, const cl::Buffer& b,
                                                    const cl::Buffer& c)>;

/// How a rung computes one product with one shape.
struct Plan {
    cl::NDRange range;            ///< In two dimensions.
    cl::NDRange group;            ///< In two dimensions.
    std::size_t local_bytes = 0;  ///< The local memory that a group needs.
    std::optional<Copy> a_copy;   ///< None if the kernel reads A as it is.
    std::optional<Copy> b_copy;   ///< None if the kernel reads B as it is.
    bool is_valid = true;         ///< False if the kernel cannot be built with this shape.
    std::string options;          ///< Its build options, if they are not just the shape's.
    std::size_t scratch = 0;      ///< The floats that it needs in a buffer of its own.

    /// For a rung whose kernel takes more than the sizes and the three matrices: makes its kernels
    /// and its scratch buffer, and returns what launches them.
    std::function<Launch(const steps::Lab&, const cl::Program&)> prepare;
};

/// The kind of device that a rung is meant for. Every rung is right on every device.
enum class Suits { any, gpu, cpu };

/// One kernel of the ladder.
struct Rung {
    int number = 0;                        ///< As in its file's name.
    std::string name;                      ///< As `--variant` takes it.
    Suits suits = Suits::any;              ///< Whose ladder it is on.
    std::vector<steps::KernelFile> files;  ///< Those that its file says it needs, then its own.
    Plan (*plan)(const Shape&, const Sizes&) = nullptr;
    std::vector<Shape> (*good_shapes)(const cl::Device&, const Sizes&) = nullptr;  ///< Best first.
    std::vector<Shape> (*search_grid)(const cl::Device&, const Sizes&) = nullptr;  ///< To tune.

    /// Whether it is faster than the rungs before it at these sizes. If null, it always is.
    bool (*pays)(const cl::Device&, const Sizes&) = nullptr;
};

std::vector<Rung> per_element_rungs();  ///< Rungs 1 to 3.
std::vector<Rung> gpu_tile_rungs();     ///< Rungs 4 to 8.
std::vector<Rung> cpu_panel_rungs();    ///< Rungs 9 and 10.
std::vector<Rung> gpu_piece_rungs();    ///< Rungs 11 and 12.
std::vector<Rung> cpu_block_rungs();    ///< Rung 13.

/// Every rung, in order.
std::vector<Rung> all_rungs();

/// The rung called `name`. Throws steps::InputError if there is none.
Rung rung_named(std::string_view name);

/// The rungs that suit `device` and `sizes`, the fastest last. A device that is neither plainly a
/// GPU nor plainly a CPU, such as a simulator, gets the rungs of both.
std::vector<Rung> ladder_for(const cl::Device& device, const Sizes& sizes);

/// True if a work-item on this GPU can keep 128 sums in its registers.
bool has_many_registers(const cl::Device& device);

/// The floats in one of the device's vector registers, for the CPU rungs: 4, 8 or 16.
std::size_t vector_width(const cl::Device& device);

}  // namespace fast_matmul
