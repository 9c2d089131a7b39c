#pragma once

#include <steps/lab.hpp>
#include <steps/radix_sort.hpp>

namespace radix_sort {

/// A kernel, and the file that it is in.
struct Source {
    steps::KernelFile file;
    std::string kernel;
};

/// One way to sort by one digit. A tile is `group * per_item` keys.
struct Rung {
    std::string_view name;
    Source count;
    Source scatter;
    bool sorts_tiles_first = false;  ///< The kernel `sort_tiles` runs before the scatter.
    cl_uint bits = 4;                ///< In a digit: 4 or 8.
    std::size_t group = 256;         ///< Work-items in a group, if the device allows so many.
    std::size_t per_item = 1;        ///< Keys that each work-item handles.
};

/// The rungs, in the lesson's order: direct, staged, wide and solo.
std::vector<Rung> rungs();

/// The rung whose kernels are the exercises' stages.
Rung staged_rung();

/// The fastest rung for this kind of device.
Rung best_rung(const cl::Device& device);

/// Keys, and a value for each. For keys alone, `values` is not used, and may be `keys` again.
struct Arrays {
    cl::Buffer keys;
    cl::Buffer values;
};

/// Whether values move with the keys.
enum class Moves { keys, keys_and_values };

/// Sorts `count` keys. It keeps its kernels and its scratch buffers from one sort to the next.
class Sorter {
public:
    Sorter(const steps::Lab& lab, Rung rung, std::size_t count, Moves moves);

    /// Is shown the arrays once each pass is enqueued. Signed and float keys are still flipped.
    using Watcher = std::function<void(const Arrays&)>;

    /// Enqueues a stable sort of `input` into `output`, which may be `input` itself.
    void enqueue(const Arrays& input, const Arrays& output, steps::KeyType type,
                 const Watcher& after_pass = {});

private:
    bool build_kernels();
    void enqueue_pass(const Arrays& from, const Arrays& to, cl_uint shift);
    void enqueue_flip(const cl::Buffer& from, const cl::Buffer& to, steps::KeyType type,
                      cl_uint undo) const;

    steps::Lab lab_;
    Rung rung_;  // As far as the device allows.
    cl_uint count_;
    cl_uint with_values_;
    cl::Kernel count_digits_;
    cl::Kernel sort_tiles_;
    cl::Kernel scatter_;
    std::size_t tiles_ = 0;
    cl::Buffer counts_;
    cl::Buffer offsets_;
    Arrays spare_;
};

}  // namespace radix_sort
