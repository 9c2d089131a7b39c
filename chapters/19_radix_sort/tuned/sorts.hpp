// The faster sorts. Each enqueues a stable sort in place, and takes its memory from the lab.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "../radix_sort.hpp"

namespace radix_sort::tuned {

/// Count, scan and scatter with digits of eight bits and large tiles, for a GPU.
void sort_wide(const steps::Lab& lab, const Data& data);

/// The same for a CPU, with one work-item for each tile.
void sort_solo(const steps::Lab& lab, const Data& data);

/// For a GPU: one count, and then one launch for each pass. An array that fits in a tile takes one
/// launch in all. On a device that cannot run these kernels, this is sort_wide().
void sort_onesweep(const steps::Lab& lab, const Data& data);

/// True if the device's groups and local memory are large enough for sort_onesweep()'s kernels.
bool suits_onesweep(const cl::Device& device);

/// For a CPU: splits the keys into buckets, and sorts each in a core's cache.
void sort_buckets(const steps::Lab& lab, const Data& data);

/// True for a CPU. sort_buckets() takes far more private memory than a GPU has.
bool suits_buckets(const cl::Device& device);

/// One way to sort.
struct Rung {
    std::string_view name;
    std::function<void(const steps::Lab&, const Data&)> sort;
};

/// The lesson's two sorts, and then those above that suit the device.
std::vector<Rung> rungs(const cl::Device& device);

}  // namespace radix_sort::tuned
