#include "radix_sort.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/scan.hpp>

#include "embedded_kernels.hpp"
#include "internal/arrays.hpp"
#include "internal/launch.hpp"
#include "internal/scratch.hpp"

namespace radix_sort {
namespace {

Rung direct_rung() {
    return {.name = "direct",
            .count = {kernels::count_digits, "count_digits"},
            .scatter = {kernels::direct, "scatter_direct"}};
}

Rung wide_rung() {
    return {.name = "wide",
            .count = {kernels::wide, "count_wide"},
            .scatter = {kernels::wide, "scatter_wide"},
            .bits = 8,
            .per_item = 31};
}

Rung solo_rung() {
    return {.name = "solo",
            .count = {kernels::solo, "count_solo"},
            .scatter = {kernels::solo, "scatter_solo"},
            .bits = 8,
            .group = 1,
            .per_item = 32768};
}

/// Some drivers refuse even to build a kernel that has too much local memory, so this comes first.
void fit_local_memory(Rung& rung, const cl::Device& device, std::size_t arrays) {
    const cl_ulong room = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    if (rung.group > 1 && room < 4096) {
        rung.bits = 4;  // 256 bins would leave little room for a tile.
    }
    // The most that a kernel takes: for each work-item, its part of the tile and ten more words.
    const std::size_t words_each = arrays * rung.per_item + 10;
    const cl_ulong items = (room / sizeof(cl_uint) - (1U << rung.bits)) / words_each;
    rung.group = steps::group_size(device, std::clamp<cl_ulong>(items, 1, rung.group));
}

void sort_in_place(const steps::Lab& lab, const Arrays& arrays, std::size_t count, Moves moves,
                   steps::KeyType type) {
    if (count > 0) {
        steps::require_array(lab, arrays.keys, count, sizeof(cl_uint), "keys");
        steps::require_array(lab, arrays.values, count, sizeof(cl_uint), "values");
        if (moves == Moves::keys_and_values) {
            steps::require_apart(arrays.keys, arrays.values, "keys", "values");
        }
        const steps::Lab& reusing = lab;
        Sorter{reusing, best_rung(lab.device), count, moves}.enqueue(arrays, arrays, type);
    }
}

}  // namespace

Rung staged_rung() {
    return {.name = "staged",
            .count = {kernels::count_digits, "count_digits"},
            .scatter = {kernels::scatter_runs, "scatter_runs"},
            .sorts_tiles_first = true};
}

std::vector<Rung> rungs() {
    return {direct_rung(), staged_rung(), wide_rung(), solo_rung()};
}

Rung best_rung(const cl::Device& device) {
    return steps::is_gpu(device) ? wide_rung() : solo_rung();
}

Sorter::Sorter(const steps::Lab& lab, Rung rung, std::size_t count, Moves moves)
    : lab_{lab},
      rung_{std::move(rung)},
      count_{static_cast<cl_uint>(steps::element_count(count, 1))},
      with_values_{moves == Moves::keys_and_values ? 1U : 0U} {
    // The kernels must agree on the tiles, so the group is one that all of them can take.
    fit_local_memory(rung_, lab.device, 1 + with_values_);
    while (!build_kernels() && rung_.group > 1) {
        rung_.group = steps::group_size(scatter_, lab.device, rung_.group / 2);
    }

    tiles_ = steps::divide_up(count, rung_.group * rung_.per_item);
    counts_ = lab.output<cl_uint>(tiles_ << rung_.bits, "counts");
    offsets_ = lab.allocate<cl_uint>(tiles_ << rung_.bits, "offsets");
    spare_.keys = lab.allocate<cl_uint>(count, "spare keys");
    spare_.values = with_values_ != 0 ? lab.allocate<cl_uint>(count, "spare values") : spare_.keys;
}

/// Returns true if the device can run them all in groups of this size.
bool Sorter::build_kernels() {
    std::string options = fmt::format("-D GROUP={}", rung_.group);
    if (rung_.per_item > 1) {  // A reader's stage may use these names for something else.
        options += fmt::format(" -D PER_ITEM={} -D BITS={} -D WITH_VALUES={}", rung_.per_item,
                               rung_.bits, with_values_);
    }
    const auto build = [&](cl::Kernel& kernel, const Source& source) {
        kernel = cl::Kernel{lab_.build({source.file}, options), source.kernel.c_str()};
        return steps::kernel_fits(kernel, lab_.device, rung_.group);
    };
    bool all_fit = build(count_digits_, rung_.count);
    all_fit &= build(scatter_, rung_.scatter);
    all_fit &= !rung_.sorts_tiles_first || build(sort_tiles_, {kernels::sort_tiles, "sort_tiles"});
    return all_fit;
}

// [begin pass]
void Sorter::enqueue_pass(const Arrays& from, const Arrays& to, cl_uint shift) {
    const auto for_each_tile = [&](cl::Kernel& kernel, const auto&... arguments) {
        steps::launch(lab_.queue, kernel, tiles_ * rung_.group, rung_.group, arguments...);
    };
    for_each_tile(count_digits_, from.keys, count_, shift, counts_);
    steps::exclusive_scan(lab_, counts_, offsets_, tiles_ << rung_.bits);
    if (rung_.sorts_tiles_first) {
        for_each_tile(sort_tiles_, from.keys, from.values, with_values_, count_, shift, spare_.keys,
                      spare_.values);
    }
    const Arrays& tiles = rung_.sorts_tiles_first ? spare_ : from;
    for_each_tile(scatter_, tiles.keys, tiles.values, with_values_, count_, shift, offsets_,
                  to.keys, to.values);
}
// [end pass]

void Sorter::enqueue_flip(const cl::Buffer& from, const cl::Buffer& to, steps::KeyType type,
                          cl_uint undo) const {
    cl::Kernel flip_keys{lab_.build({kernels::flip_keys}), "flip_keys"};
    const std::size_t group = steps::group_size(flip_keys, lab_.device, 256);
    const cl_uint is_float = type == steps::KeyType::float32 ? 1 : 0;
    steps::launch(lab_.queue, flip_keys, steps::round_up(count_, group), group, from, count_,
                  is_float, undo, to);
}

void Sorter::enqueue(const Arrays& input, const Arrays& output, steps::KeyType type,
                     const Watcher& after_pass) {
    Arrays from = input;
    if (type != steps::KeyType::uint32) {
        enqueue_flip(input.keys, output.keys, type, 0);
        from.keys = output.keys;
    }
    for (cl_uint pass = 0; pass < 32 / rung_.bits; ++pass) {
        // A scatter cannot work in place, so `spare_` and `output` take turns. Sorting the tiles
        // is a turn of its own.
        const Arrays& to = pass % 2 == 1 || rung_.sorts_tiles_first ? output : spare_;
        enqueue_pass(from, to, pass * rung_.bits);
        from = to;
        if (after_pass) {
            after_pass(to);
        }
    }
    if (type != steps::KeyType::uint32) {
        enqueue_flip(output.keys, output.keys, type, 1);
    }
}

}  // namespace radix_sort

void steps::radix_sort(const Lab& lab, const cl::Buffer& keys, std::size_t count, KeyType type) {
    ::radix_sort::sort_in_place(lab, {keys, keys}, count, ::radix_sort::Moves::keys, type);
}

void steps::radix_sort(const Lab& lab, const cl::Buffer& keys, const cl::Buffer& values,
                       std::size_t count, KeyType type) {
    ::radix_sort::sort_in_place(lab, {keys, values}, count, ::radix_sort::Moves::keys_and_values,
                                type);
}
