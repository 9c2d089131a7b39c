// The list of rungs: for each, its kernel file, its host function and the shapes that suit it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "04_matrix_multiply/sizes.hpp"
#include "job.hpp"

namespace fast_matmul {

using matrix_multiply::Sizes;

/// What is to be computed: all that bears on the choice of a rung and a shape.
struct Task {
    Task(const Sizes& of, const steps::MatmulOptions& with = {}) : sizes{of}, options{with} {}

    bool is_scaled() const { return options.alpha != 1 || options.beta != 0; }
    bool has_options() const { return options.transpose_a || options.transpose_b || is_scaled(); }

    Sizes sizes;
    steps::MatmulOptions options;
};

/// What a rung needs from the device, for one shape and one task.
struct Needs {
    cl::NDRange group;                     ///< In two dimensions.
    std::size_t local_bytes = 0;           ///< For one group.
    std::vector<std::size_t> temporaries;  ///< The floats in each temporary buffer.
    bool is_valid = true;                  ///< False if the kernel cannot be built with this shape.
    std::string build_options;             ///< If empty, those of shape_options().
};

/// The build options that give a kernel its shape.
std::string shape_options(const Shape& shape);

/// The kind of device that a rung is meant for. Every rung is right on every device.
enum class Suits { any, gpu, cpu };

/// The kernel that a rung launches beside `multiply`.
struct Helper {
    std::string name;                      ///< Empty if there is none.
    std::vector<steps::KernelFile> files;  ///< Empty if it is in the rung's own program.
};

/// One kernel of the ladder.
struct Rung {
    int number = 0;                        ///< As in its file's name.
    std::string name;                      ///< As `--variant` takes it.
    Suits suits = Suits::any;              ///< Whose ladder it is on.
    std::vector<steps::KernelFile> files;  ///< One, except for the tuned rungs.
    Helper helper;
    Events (*launch)(const Job&) = nullptr;
    Needs (*needs)(const Shape&, const Task&) = nullptr;
    std::vector<Shape> (*good_shapes)(const cl::Device&, const Task&) = nullptr;  ///< Best first.
    std::vector<Shape> (*search_grid)(const cl::Device&, const Task&) = nullptr;  ///< To tune.

    /// Tuned rungs only: whether it is faster at this task than the rungs before it.
    bool (*is_faster)(const cl::Device&, const Task&) = nullptr;

    /// Only the tuned rungs take options.
    bool can_do(const Task& task) const { return is_faster != nullptr || !task.has_options(); }
};

/// Every rung, in order.
std::vector<Rung> all_rungs();

/// The rung called `name`. Throws steps::InputError if there is none.
Rung rung_named(std::string_view name);

/// The rungs that suit `device` and `task`, the fastest last. A device that is neither plainly a
/// GPU nor plainly a CPU, such as Oclgrind, gets the rungs of both.
std::vector<Rung> ladder_for(const cl::Device& device, const Task& task);

/// True if a work-item on this GPU can keep 128 sums in its registers.
bool has_many_registers(const cl::Device& device);

/// The floats in one of the device's vector registers, for the CPU rungs: 4, 8 or 16.
std::size_t vector_width(const cl::Device& device);

}  // namespace fast_matmul
