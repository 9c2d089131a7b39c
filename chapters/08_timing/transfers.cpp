#include "transfers.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace timing {
namespace {

// [begin pinned]
/// Lends `use` host memory for `count` floats, which the driver has allocated and may have pinned.
void with_pinned(const steps::Lab& lab, std::size_t count,
                 const std::function<void(std::span<float>)>& use) {
    const std::size_t bytes = count * sizeof(float);
    const Buffer owner{lab.context, CL_MEM_ALLOC_HOST_PTR, bytes};
    void* memory = lab.queue.enqueueMapBuffer(owner, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
    use({static_cast<float*>(memory), count});
    lab.queue.enqueueUnmapMemObject(owner, memory);
    lab.queue.finish();
}
// [end pinned]

/// A queue with buffers of its own. Two queues may not write to one buffer at the same time.
struct Track {
    cl::CommandQueue queue;
    Kernels kernels;  // These enqueue on that queue.
    Buffer in;
    Buffer out;
};

/// Replaces `data` with its results, `piece` floats at a time. Pieces go round the tracks.
void run_pieces(std::vector<Track>& tracks, std::span<float> data, std::size_t piece,
                std::size_t repeats) try {
    // [begin overlap]
    for (std::size_t start = 0; start < data.size(); start += piece) {
        Track& track = tracks[start / piece % tracks.size()];
        const std::span part = data.subspan(start, std::min(piece, data.size() - start));
        track.queue.enqueueWriteBuffer(track.in, CL_FALSE, 0, part.size_bytes(), part.data());
        track.kernels.multiply_add(track.in, track.out, part.size(), repeats);
        track.queue.enqueueReadBuffer(track.out, CL_FALSE, 0, part.size_bytes(), part.data());
        track.queue.flush();  // Starts the work now, without waiting for it.
    }
    for (const Track& track : tracks) {
        track.queue.finish();
    }
    // [end overlap]
} catch (...) {
    for (const Track& track : tracks) {
        clFinish(track.queue.get());  // The exception will free `data`, which may still be in use.
    }
    throw;
}

}  // namespace

Timed<float> send_pageable(const steps::Lab& lab, const std::vector<float>& values) {
    const Buffer buffer = lab.output<float>(values.size());
    const double ms = typical_wall_ms([&] {
        lab.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, steps::size_in_bytes(values),
                                     values.data());
        lab.queue.finish();  // A blocking write may return once the driver has a private copy.
    });
    return {lab.download<float>(buffer), ms};
}

Timed<float> send_pinned(const steps::Lab& lab, const std::vector<float>& values) {
    const Buffer buffer = lab.output<float>(values.size());
    double ms = 0;
    with_pinned(lab, values.size(), [&](std::span<float> pinned) {
        std::copy(values.begin(), values.end(), pinned.begin());
        ms = typical_wall_ms([&] {
            lab.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, pinned.size_bytes(), pinned.data());
            lab.queue.finish();
        });
    });
    return {lab.download<float>(buffer), ms};
}

Timed<float> send_mapped(const steps::Lab& lab, const std::vector<float>& values) {
    const Buffer buffer = lab.output<float>(values.size());
    const std::size_t bytes = steps::size_in_bytes(values);
    const double ms = steps::typical_ms([&] {
        void* memory = nullptr;
        const double map_ms = steps::wall_ms([&] {
            memory = lab.queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
                                                bytes);
        });
        std::copy(values.begin(), values.end(), static_cast<float*>(memory));
        const double unmap_ms = steps::wall_ms([&] {
            lab.queue.enqueueUnmapMemObject(buffer, memory);
            lab.queue.finish();
        });
        return map_ms + unmap_ms;
    });
    return {lab.download<float>(buffer), ms};
}

Timed<cl_int> blur_with_round_trips(const steps::Lab& lab, const std::vector<cl_int>& line,
                                    int iterations) {
    Kernels kernels{lab};
    const Buffer from = lab.output<cl_int>(line.size(), "line");
    const Buffer to = lab.output<cl_int>(line.size(), "blurred line");
    const std::size_t bytes = steps::size_in_bytes(line);
    std::vector<cl_int> result = steps::poisoned<cl_int>(line.size());
    const double ms = typical_wall_ms([&] {
        for (int iteration = 0; iteration < iterations; ++iteration) {
            lab.queue.enqueueWriteBuffer(from, CL_TRUE, 0, bytes,
                                         (iteration == 0 ? line : result).data());
            kernels.blur(from, to, line.size());
            lab.queue.enqueueReadBuffer(to, CL_TRUE, 0, bytes, result.data());
        }
    });
    return {std::move(result), ms};
}

Timed<cl_int> blur_on_device(const steps::Lab& lab, const std::vector<cl_int>& line,
                             int iterations) {
    Kernels kernels{lab};
    Buffer from = lab.output<cl_int>(line.size(), "line");
    Buffer to = lab.output<cl_int>(line.size(), "blurred line");
    const std::size_t bytes = steps::size_in_bytes(line);
    std::vector<cl_int> result = steps::poisoned<cl_int>(line.size());
    const double ms = typical_wall_ms([&] {
        // [begin resident]
        lab.queue.enqueueWriteBuffer(from, CL_TRUE, 0, bytes, line.data());
        for (int iteration = 0; iteration < iterations; ++iteration) {
            kernels.blur(from, to, line.size());
            std::swap(from, to);  // Swaps two handles; no data moves.
        }
        lab.queue.enqueueReadBuffer(from, CL_TRUE, 0, bytes, result.data());
        // [end resident]
    });
    return {std::move(result), ms};
}

Timed<float> stream(const steps::Lab& lab, const std::vector<float>& values, std::size_t repeats,
                    std::size_t queues) {
    const std::size_t piece = steps::round_up(steps::divide_up(values.size(), 12), block);
    std::vector<Track> tracks;
    while (tracks.size() < queues) {
        steps::Lab other = lab;  // The same context and programs, with a queue of its own.
        other.queue = cl::CommandQueue{lab.context, lab.device};
        tracks.push_back({other.queue, Kernels{other}, other.output<float>(piece, "in"),
                          other.output<float>(piece, "out")});
        other.queue.finish();
    }
    Timed<float> result;
    with_pinned(lab, values.size(), [&](std::span<float> data) {
        const auto measure = [&] {
            std::copy(values.begin(), values.end(), data.begin());
            return steps::wall_ms([&] { run_pieces(tracks, data, piece, repeats); });
        };
        result.ms = steps::typical_ms(measure);
        result.values.assign(data.begin(), data.end());
    });
    return result;
}

}  // namespace timing
