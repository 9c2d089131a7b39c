#include "on_gpu.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace language_model::tuned {
namespace {

using steps::divide_up;

constexpr Layout gpu_layout{.group = 256, .lanes = 4, .tile = 32, .batch = 2048};
constexpr std::size_t tile_rows = 64;  // Of a matrix, in one group of a prompt's product.

// The kernels know these four by the same names in capitals.
constexpr std::size_t team = 32;
constexpr std::size_t output_team = 8;
constexpr std::size_t query_team = 16;
constexpr std::size_t most_pieces = 8;
static_assert(gpu_layout.tile * query_team % gpu_layout.group == 0, "a tile fills whole groups");

std::size_t slices_of(const Config& config) {
    return config.feed_forward_width / (gpu_layout.group / team * gpu_layout.lanes);
}

/// The floats in the struct Work.
std::size_t work_size(const Config& config) {
    const std::size_t parts = 2 + slices_of(config) + config.heads * (1 + most_pieces);
    return parts * config.width + 2 * config.query_width() + 2 * config.heads * most_pieces;
}

/// A little more than any kernel takes. Some drivers do not even build a kernel that has too much.
std::size_t most_local_bytes(const Config& config) {
    const std::size_t for_prompts = 14'336;
    const std::size_t for_one_token = 11'264 + 5 * config.width + 168 * config.heads;
    return std::max(for_prompts, for_one_token);
}

}  // namespace

std::optional<cl::Program> build_for_gpu(const steps::Lab& lab, const Config& config, Bits bits,
                                         const Hardware& hardware) {
    // A work-item of attention keeps a whole head in its registers.
    if (config.head_size > 128 || hardware.largest_group < gpu_layout.group ||
        hardware.local_bytes < most_local_bytes(config)) {
        return {};
    }
    cl::Program program =
        lab.build({kernels::panels, kernels::embed_tokens, kernels::gpu_panels, kernels::gpu_vector,
                   kernels::gpu_attend, kernels::gpu_feed_forward, kernels::gpu_prompt,
                   kernels::gpu_prompt_attention, kernels::choose_token},
                  fmt::format("{} -D TEAM={} -D OUTPUT_TEAM={} -D QUERY_TEAM={} -D MOST_PIECES={}",
                              build_options(config, bits, gpu_layout), team, output_team,
                              query_team, most_pieces));
    std::vector<cl::Kernel> all;
    program.createKernels(&all);
    const auto fits = [&](const cl::Kernel& kernel) {
        return steps::kernel_fits(kernel, lab.device, gpu_layout.group);
    };
    return std::ranges::all_of(all, fits) ? std::optional{program} : std::nullopt;
}

OnGpu::OnGpu(const steps::Lab& on, const Model& plain, Bits bits, std::size_t capacity,
             const Hardware& hardware, const cl::Program& program)
    : Batches{on, plain, bits, capacity, gpu_layout, program},
      units_{hardware.units},
      attend_token_{program, "attend_token"},
      feed_forward_{program, "feed_forward"},
      score_tokens_{program, "score_tokens"},
      work_{lab.allocate<float>(work_size(config()), "work")},
      project_tile_{program, "project_tile"},
      attend_prompt_{program, "attend_prompt"},
      gate_tile_{program, "gate_tile"},
      add_tile_{program, "add_tile"},
      vectors_{lab.allocate<float>(largest_batch * config().width, "vectors")},
      queries_{lab.allocate<float>(largest_batch * config().query_width(), "queries")},
      mixed_{lab.allocate<float>(largest_batch * config().query_width(), "mixed")},
      inner_{lab.allocate<float>(largest_batch * config().feed_forward_width, "inner")} {
    const std::size_t halves = steps::element_count(positions, 2 * config().key_width());
    for (std::size_t layer = 0; layer < config().layers; ++layer) {
        caches_.push_back(lab.allocate<cl_half>(halves, "cache"));
    }
}

void OnGpu::run_batch(std::size_t count, std::size_t position) {
    if (count == 1) {
        run_token(position);
    } else {
        run_prompt(count, position);
    }
}

void OnGpu::run_token(std::size_t position) {
    const Config& c = config();
    // Each further piece, and each further group for a job, repeats some work. So there are only as
    // many as find a free compute unit. The new key and the new value are a head's first two jobs.
    const std::size_t units_for_head = units_ / c.heads;
    const std::size_t wanted = std::clamp<std::size_t>(units_for_head, 3, 2 + most_pieces) - 2;
    const std::size_t piece_length = steps::round_up(position / wanted + 1, gpu_layout.group);
    const std::size_t pieces = std::max<std::size_t>(divide_up(position, piece_length), 1);
    const std::size_t jobs = 2 + pieces;
    const std::size_t sets = divide_up(c.width / 8, gpu_layout.group / output_team);
    const std::size_t groups_for_job = std::clamp<std::size_t>(units_for_head / jobs, 1, sets);

    // [begin token]
    embed(1, work_);
    part_count_ = 1;
    for (std::size_t i = 0; i < c.layers; ++i) {
        const PackedLayer& layer = model.layers[i];
        launch(attend_token_, groups_for_job, jobs, c.heads, work_, part_count_,
               layer.attention_norm, layer.query_key_value, layer.output, turns, caches_[i],
               positions, position, piece_length);
        launch(feed_forward_, slices_of(c), 1, 1, work_, pieces, layer.feed_forward_norm,
               layer.gate_and_up, layer.down);
        part_count_ = 1 + slices_of(c);
    }
    // [end token]
}

void OnGpu::run_prompt(std::size_t count, std::size_t position) {
    const Config& c = config();
    const std::size_t tiles = divide_up(count, gpu_layout.tile);
    const std::size_t tokens = tiles * gpu_layout.tile;
    const auto groups_for = [](std::size_t rows) { return divide_up(rows, tile_rows); };
    const std::size_t query_sets =
        tokens * c.heads / c.key_value_heads / (gpu_layout.group / query_team);

    embed(tokens, vectors_);
    for (std::size_t i = 0; i < c.layers; ++i) {
        const PackedLayer& layer = model.layers[i];
        launch(project_tile_, groups_for(c.query_width() + 2 * c.key_width()), tiles, 1, vectors_,
               layer.attention_norm, layer.query_key_value, turns, queries_, caches_[i], positions,
               position);
        launch(attend_prompt_, c.key_value_heads, query_sets, 1, queries_, caches_[i], positions,
               position, mixed_);
        launch(add_tile_, groups_for(c.width), tiles, 1, mixed_, c.query_width(), layer.output,
               vectors_);
        launch(gate_tile_, groups_for(2 * c.feed_forward_width), tiles, 1, vectors_,
               layer.feed_forward_norm, layer.gate_and_up, inner_);
        launch(add_tile_, groups_for(c.width), tiles, 1, inner_, c.feed_forward_width, layer.down,
               vectors_);
    }
    // The last token's vector becomes the only part, from which score_tokens() starts.
    const std::size_t bytes = c.width * sizeof(float);
    lab.queue.enqueueCopyBuffer(vectors_, work_, (count - 1) * bytes, 0, bytes);
    part_count_ = 1;
}

void OnGpu::score_tokens(std::size_t panels, const cl::Buffer& out) {
    const std::size_t groups = std::min(divide_up(panels, gpu_layout.group / team), 2 * units_);
    launch(score_tokens_, groups, 1, 1, work_, part_count_, model.final_norm, model.embeddings,
           panels, out);
}

}  // namespace language_model::tuned
