#include "product.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/fit.hpp"
#include "internal/launch.hpp"

namespace sparse_matrix::tuned {
namespace {

constexpr std::size_t gpu_group = 128;
constexpr std::size_t gpu_vectors = 2;  // Of four entries, for each work-item.

// Enough work to make the start of a work-group cheap, and little enough to keep all cores busy.
constexpr std::size_t cpu_block_entries = 4096;

/// The kernels read this as a uint4. A block is either whole rows, or one piece of a long row.
struct Block {
    cl_uint first_entry;
    cl_uint end_entry;
    cl_uint first_row;  // For a piece: its place in `piece_sums`.
    cl_uint end_row;    // For a piece: 0.
};

/// A row that no block can hold. The kernel reads this as a uint4 too.
struct LongRow {
    cl_uint row;
    cl_uint first_piece;
    cl_uint end_piece;
    cl_uint padding = 0;
};

struct Plan {
    std::vector<Block> blocks;
    std::vector<LongRow> long_rows;
    cl_uint pieces = 0;
};

/// A block has at most `capacity` rows, and at most `capacity` entries. The entries count from the
/// multiple of 4 at or before its first one, because vector loads start there.
Plan cut_into_blocks(const std::vector<cl_uint>& starts, cl_uint capacity) {
    const auto rows = static_cast<cl_uint>(starts.size() - 1);
    const auto limit_from = [&](cl_uint entry) { return entry / 4 * 4 + capacity; };
    Plan plan;
    // [begin cut]
    for (cl_uint row = 0; row < rows;) {
        const cl_uint limit = limit_from(starts[row]);
        cl_uint end_row = row;
        while (end_row < rows && end_row - row < capacity && starts[end_row + 1] <= limit) {
            ++end_row;
        }
        if (end_row > row) {
            plan.blocks.push_back({starts[row], starts[end_row], row, end_row});
            row = end_row;
            continue;
        }
        // Not even one row fits, so this row is cut into pieces.
        const cl_uint first_piece = plan.pieces;
        const cl_uint end = starts[row + 1];
        for (cl_uint entry = starts[row]; entry < end; entry = limit_from(entry)) {
            plan.blocks.push_back({entry, std::min(limit_from(entry), end), plan.pieces++, 0});
        }
        plan.long_rows.push_back({row++, first_piece, plan.pieces});
    }
    // [end cut]
    return plan;
}

}  // namespace

Blocks blocks_for(const cl::Device& device) {
    return steps::is_gpu(device) ? Blocks::for_gpu : Blocks::for_cpu;
}

Product::Product(const steps::Lab& lab, const DeviceMatrix& matrix)
    : Product{lab, matrix, blocks_for(lab.device)} {}

Product::Product(const steps::Lab& lab, const DeviceMatrix& matrix, Blocks kind)
    : queue_{lab.queue}, matrix_{matrix} {
    const bool for_gpu = kind == Blocks::for_gpu;
    // Half of the local memory, which leaves room for what the driver keeps there.
    const std::size_t floats = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / sizeof(float) / 2;
    const auto capacity = [&](std::size_t group) {
        return for_gpu ? 4 * gpu_vectors * group : std::min(cpu_block_entries, floats / 4 * 4);
    };
    const auto build = [&](std::size_t group) {
        // Without -w, PoCL prints a harmless warning about float16 on most CPUs.
        const cl::Program program =
            lab.build({for_gpu ? kernels::gpu_blocks : kernels::cpu_blocks, kernels::add_pieces},
                      fmt::format("-w -D GROUP={} -D VECTORS={} -D CAPACITY={}", group, gpu_vectors,
                                  capacity(group)));
        return std::vector{cl::Kernel{program, for_gpu ? "gpu_blocks" : "cpu_blocks"},
                           cl::Kernel{program, "add_pieces"}};
    };
    // Each vector takes under six floats: four products, their sum, and a quarter of a larger sum.
    const std::size_t wanted = for_gpu ? std::min(gpu_group, floats / (6 * gpu_vectors)) : 1;
    group_ = steps::group_that_fits(lab.device, wanted, build);
    const std::vector<cl::Kernel> built = build(group_);
    multiply_blocks_ = built[0];
    add_pieces_ = built[1];

    const Plan plan = cut_into_blocks(lab.download<cl_uint>(matrix.starts, matrix.rows + 1),
                                      static_cast<cl_uint>(capacity(group_)));
    block_count_ = plan.blocks.size();
    long_row_count_ = plan.long_rows.size();
    blocks_ = lab.upload(plan.blocks, "blocks");
    piece_sums_ = lab.output<float>(std::max<std::size_t>(plan.pieces, 1), "piece_sums");
    if (long_row_count_ > 0) {
        long_rows_ = lab.upload(plan.long_rows, "long_rows");
    }
}

void Product::operator()(const cl::Buffer& x, const cl::Buffer& y) const {
    const steps::Untimed untimed;
    steps::launch(queue_, multiply_blocks_, block_count_ * group_, group_, blocks_, matrix_.starts,
                  matrix_.columns, matrix_.values, x, y, piece_sums_, matrix_.entries);
    if (long_row_count_ > 0) {
        steps::launch(queue_, add_pieces_, long_row_count_ * group_, group_, long_rows_,
                      piece_sums_, y);
    }
}

}  // namespace sparse_matrix::tuned
