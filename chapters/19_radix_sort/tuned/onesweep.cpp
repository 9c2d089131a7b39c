// The sort that steps::radix_sort runs on a GPU.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"
#include "internal/scratch.hpp"
#include "sorts.hpp"
#include "variant.hpp"

namespace radix_sort::tuned {
namespace {

constexpr std::size_t group = 256;  // As in the kernels: one work-item for each digit.
constexpr std::size_t digits = 256;
constexpr std::size_t passes = 4;
constexpr std::size_t fewest_per_item = 4;
constexpr std::size_t most_per_item = 36;

/// How many elements of the tile fit in local memory, for each work-item. Beside them it needs 12
/// words, and the group needs a few more.
std::size_t room_per_item(const cl::Device& device) {
    const cl_ulong words = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / sizeof(cl_uint) / group;
    return std::clamp<cl_ulong>(words, 13, 13 + most_per_item) - 13;
}

/// True for NVIDIA's own driver, on a GPU that has all the instructions that the kernels name.
bool takes_ptx(const cl::Device& device) {
    constexpr cl_device_info compute_capability_major = 0x4000;
    cl_uint major_number = 0;
    if (device.getInfo<CL_DEVICE_ADDRESS_BITS>() == 64 &&
        cl::Platform{device.getInfo<CL_DEVICE_PLATFORM>()}.getInfo<CL_PLATFORM_NAME>() ==
            "NVIDIA CUDA") {
        device.getInfo(compute_capability_major, &major_number);
    }
    return major_number >= 7;
}

/// The kernels of one build. `count` is null for a sort of one tile.
struct Kernels {
    cl::Kernel count;
    cl::Kernel sort;
    bool fit = false;
};

/// What a lab keeps from one sort to the next.
class Onesweep {
public:
    explicit Onesweep(const steps::Lab& lab)
        : is_suited_{suits_onesweep(lab.device)},
          is_gpu_{steps::is_gpu(lab.device)},
          use_ptx_{takes_ptx(lab.device)},
          room_{room_per_item(lab.device)},
          units_{lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()} {}

    /// Returns false, and enqueues nothing, if the device cannot run the kernels.
    bool enqueue(steps::Scratch& scratch, const Data& data) {
        if (!is_suited_) {
            return false;
        }
        // A CPU's compiler takes very long over a long unrolled loop with barriers in it.
        const std::size_t per_item = is_gpu_ ? room_ / (1 + data.with_values) : fewest_per_item;
        return data.count <= group * per_item ? sort_one_tile(scratch.lab(), data, per_item)
                                              : sort_many_tiles(scratch, data, per_item);
    }

private:
    bool sort_one_tile(const steps::Lab& lab, const Data& data, std::size_t largest) {
        // Padding costs as much as keys do, so there are two smaller tiles.
        const std::size_t needed = steps::divide_up(data.count, group);
        const std::size_t per_item = std::min<std::size_t>(largest, needed <= 4    ? 4
                                                                    : needed <= 16 ? 16
                                                                                   : largest);
        Kernels& built = one_tile_[{variant_of(data), per_item}];
        if (built.sort.get() == nullptr) {
            const cl::Kernel sort{build(lab, kernels::one_tile, data, per_item), "sort_one_tile"};
            built = {{}, sort, steps::kernel_fits(sort, lab.device, group)};
        }
        if (built.fit) {
            steps::launch(lab.queue, built.sort, group, group, data.keys, data.values, data.count);
        }
        return built.fit;
    }

    bool sort_many_tiles(steps::Scratch& scratch, const Data& data, std::size_t per_item) {
        const steps::Lab& lab = scratch.lab();
        Kernels& built = many_tiles_[variant_of(data)];
        if (built.sort.get() == nullptr) {
            const cl::Program program = build(lab, kernels::onesweep, data, per_item);
            const cl::Kernel count{program, "count_all_digits"};
            const cl::Kernel sort{program, "onesweep_pass"};
            built = {count, sort,
                     steps::kernel_fits(count, lab.device, group) &&
                         steps::kernel_fits(sort, lab.device, group)};
        }
        if (!built.fit) {
            return false;
        }
        for (cl::Buffer* buffer : {&totals_, &next_totals_}) {
            if (buffer->get() == nullptr) {
                std::array<cl_uint, passes * digits> zeros{};
                *buffer = cl::Buffer{lab.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                     sizeof zeros, zeros.data()};
            }
        }

        auto [keys, values, with_values, count, type] = data;
        const std::size_t tiles = steps::divide_up(count, group * per_item);
        cl::Buffer board = scratch.buffer<cl_uint>(tiles * digits, "board");
        cl::Buffer next_board = scratch.buffer<cl_uint>(tiles * digits, "next board");
        cl::Buffer new_keys = scratch.buffer<cl_uint>(count, "spare keys");
        cl::Buffer new_values =
            with_values ? scratch.buffer<cl_uint>(count, "spare values") : new_keys;

        // Eight groups fill a compute unit. More would only add atomics on the totals.
        const std::size_t groups = std::min(steps::divide_up(count, 8 * group), 8 * units_);
        steps::launch(lab.queue, built.count, groups * group, group, keys, count, next_totals_,
                      totals_, board, static_cast<cl_uint>(tiles));
        std::swap(totals_, next_totals_);  // At once, since a later launch may throw.
        for (cl_uint shift = 0; shift < 32; shift += 8) {
            steps::launch(lab.queue, built.sort, tiles * group, group, keys, values, count, shift,
                          totals_, board, next_board, new_keys, new_values);
            std::swap(keys, new_keys);
            std::swap(values, new_values);
            std::swap(board, next_board);
        }
        return true;
    }

    cl::Program build(const steps::Lab& lab, const steps::KernelFile& file, const Data& data,
                      std::size_t per_item) const {
        return lab.build({kernels::key_order, kernels::warp, kernels::tile, file},
                         fmt::format("{} -D PER_ITEM={} -D USE_PTX={:d}", variant_options(data),
                                     per_item, use_ptx_));
    }

    bool is_suited_;
    bool is_gpu_;
    bool use_ptx_;
    std::size_t room_;
    std::size_t units_;
    std::map<std::pair<Variant, std::size_t>, Kernels> one_tile_;  // Also by keys per work-item.
    std::map<Variant, Kernels> many_tiles_;
    cl::Buffer totals_;       // The latest sort's count of each digit of each pass.
    cl::Buffer next_totals_;  // Zeros, so that the next sort needs no launch to clear them.
};

}  // namespace

bool suits_onesweep(const cl::Device& device) {
    return steps::group_size(device, group) == group &&
           room_per_item(device) >= 2 * fewest_per_item;
}

void sort_onesweep(const steps::Lab& lab, const Data& data) {
    if (steps::Scratch scratch{lab}; scratch.kept<Onesweep>().enqueue(scratch, data)) {
        return;
    }
    sort_wide(lab, data);
}

}  // namespace radix_sort::tuned
