#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    using Buffer = const cl::Buffer&;
    const auto exchange_halos =
        trials.function<void(cl::CommandQueue&, Buffer, cl::CommandQueue&, Buffer, Buffer, Buffer,
                             std::size_t, std::size_t, std::vector<cl::Event>&)>();
    // Like a time step, but up and down only, and with whole numbers that a float holds exactly.
    const cl::Kernel kernel = trials.build_kernel(R"(
        __kernel void time_step(__global const float* now, __global float* next, uint width) {
            const size_t i = get_global_id(0);
            const float above = now[i >= width ? i - width : i];
            const float below = now[i + width < get_global_size(0) ? i + width : i];
            next[i] = above + 2 * now[i] + below;
        })",
                                                  "time_step");
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> time_step{kernel};
    std::array queues{trials.queue, cl::CommandQueue{trials.context, trials.device}};

    const auto trial = [&](Shape shape, std::size_t upper_rows, std::size_t halo, int exchanges) {
        const std::size_t width = shape.cols;
        const std::size_t cut = upper_rows * width;
        const std::size_t halo_cells = halo * width;
        // The two bands, each with its halo.
        const auto bands_of = [&](const Floats& cells) {
            return std::array{Floats(cells.data(), cells.data() + cut + halo_cells),
                              Floats(cells.data() + cut - halo_cells, cells.data() + cells.size())};
        };
        const auto joined = [](Floats first, const Floats& second) {
            first.insert(first.end(), second.begin(), second.end());
            return first;
        };

        Floats plate = trials.random.integers<float>(shape.count(), 1, 9);
        const std::array start = bands_of(plate);
        for (std::size_t step = 0; step < halo * exchanges; ++step) {
            plate = tabulate<float>(plate.size(), [&](std::size_t i) {
                return plate[i >= width ? i - width : i] + 2 * plate[i] +
                       plate[i + width < plate.size() ? i + width : i];
            });
        }
        const std::array end = bands_of(plate);

        std::array now{trials.upload(start[0]), trials.upload(start[1])};
        std::array next{trials.upload(start[0]), trials.upload(start[1])};
        const cl::Buffer to_lower = trials.upload(Floats(halo_cells));
        const cl::Buffer to_upper = trials.upload(Floats(halo_cells));
        trials.queue.finish();  // The other queue uses these buffers too.
        Floats staged;
        const auto work = [&] {
            std::vector<cl::Event> unpacked;
            for (int i = 0; i < exchanges; ++i) {
                for (std::size_t step = 0; step < halo; ++step) {
                    for (std::size_t band = 0; band < 2; ++band) {
                        time_step(cl::EnqueueArgs{queues[band], cl::NDRange{start[band].size()}},
                                  now[band], next[band], static_cast<cl_uint>(width));
                    }
                    std::swap(now, next);
                }
                exchange_halos(queues[0], now[0], queues[1], now[1], to_lower, to_upper,
                               start[0].size(), halo_cells, unpacked);
            }
            const auto read = [&](std::size_t band, Buffer buffer, std::size_t count) {
                Floats values(count);
                queues[band].enqueueReadBuffer(buffer, CL_TRUE, 0, count * sizeof(float),
                                               values.data());
                return values;
            };
            const Floats upper = read(0, now[0], start[0].size());
            const Floats lower = read(1, now[1], start[1].size());
            if (staged.empty()) {  // A later call is the one in which the kernels are skipped.
                staged = joined(read(1, to_lower, halo_cells), read(0, to_upper, halo_cells));
            }
            return joined(upper, lower);
        };
        const Calls calls =
            trials.expect(fmt::format("bands of {} and {} rows, a halo of {}, and {} exchanges",
                                      upper_rows, shape.rows - upper_rows, halo, exchanges),
                          work, joined(end[0], end[1]), width);

        constexpr std::size_t own_reads = 4;
        HostTrials::require(calls.reads == own_reads && calls.writes == 0,
                            "The values are right, but the rows go through the host.\n"
                            "Copy them from buffer to buffer, with enqueueCopyBuffer.");
        HostTrials::require(calls.waits == own_reads,
                            "The values are right, but the host waits for a queue or an event.\n"
                            "Put the event in the wait list of the copy that needs it.");
        HostTrials::require(
            staged == Floats(&plate[cut - halo_cells], plate.data() + cut + halo_cells),
            "The values are right, but they did not go through the staging "
            "buffers.\nCopy the upper band's rows to to_lower, and the lower "
            "band's rows to to_upper.");
        HostTrials::require(!calls.lacks_flush,
                            "Missing flush: one queue waits for an event of another queue, which "
                            "was not flushed.\nA driver may never start that command. Call flush() "
                            "on both queues.");
    };
    trial({5, 3}, 3, 1, 2);
    trial({4, 1}, 2, 2, 3);
    trial({11, trials.large(23)}, 4, 3, 3);
}
