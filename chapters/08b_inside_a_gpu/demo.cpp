#include "demo.hpp"

#include "demo/ladder.hpp"
#include "experiments.hpp"
#include "transpose.hpp"
#include "tuned/transpose.hpp"

namespace inside_a_gpu {
namespace {

/// Checks and times `launch`, which must leave `expected` in the buffer that it is given.
template <class T>
void climb(demo::Run& run, demo::Ladder& ladder, const std::string& name,
           const std::vector<T>& expected,
           const std::function<cl::Event(const cl::Buffer&)>& launch, std::size_t cols = 0) {
    const cl::Buffer out = run.lab.output<T>(expected.size(), "out");
    const auto test = [&] {
        launch(out);
        return steps::compare(run.lab.download<T>(out), expected, cols);
    };
    ladder.climb({.name = name, .tests = {{"", test}}, .measure = [&] {
                      return steps::event_ms(launch(out));
                  }});
}

}  // namespace

void worked_example(demo::Run& run) {
    const cl::Buffer in = run.lab.upload<cl_int>({1, 2, 3, 4, 5, 6}, "in");
    std::vector<cl_int> got;
    const steps::Check check = run.attempt("the worked example", [&] {
        const cl::Buffer out = run.lab.output<cl_int>(6, "out");
        transpose_padded(run.lab, in, out, 3, 2);
        got = run.lab.download<cl_int>(out);
        return steps::compare(got, {1, 4, 2, 5, 3, 6}, 2);
    });
    fmt::print(
        "\n  1 2 3                {} {}\n  4 5 6   transposed:  {} {}\n                       {} "
        "{}\n\n",
        got[0], got[1], got[2], got[3], got[4], got[5]);
    run.verdict.add("worked example", check);
}

void compare_transposes(demo::Run& run, std::size_t width, std::size_t height) {
    std::optional<steps::Progress> progress{"Making the matrix"};
    const std::vector<cl_int> values =
        steps::Random{run.seed}.integers<cl_int>(width * height, 0, 999'999'999);
    const std::vector<cl_int> expected = transpose_on_cpu(values, width, height);
    const cl::Buffer in = run.lab.upload(values, "in");
    progress.reset();

    const std::size_t bytes = steps::size_in_bytes(values);
    demo::Ladder ladder{run,
                        {.title = fmt::format("Transposing {} x {} integers", width, height),
                         .work = 2 * static_cast<double>(bytes)}};
    for (const Rung& rung : rungs()) {
        const auto launch = [&](const cl::Buffer& out) {
            return rung.transpose(run.lab, in, out, width, height);
        };
        climb(run, ladder, rung.name, expected, launch, height);
    }
    const cl::Buffer copy = run.lab.output<cl_int>(values.size());
    ladder.print(run.time("a copy", [&] { return demo::copy_ms(run.lab, in, copy, bytes); }));
}

void hide_latency(demo::Run& run, std::size_t count) {
    steps::Random random{run.seed};
    const std::vector<cl_uint> links = random_cycle(random, count);
    const cl::Buffer next = run.lab.upload(links, "next");
    demo::Ladder ladder{
        run,
        {.title = fmt::format("Following {} links, divided among more and more work-items", count),
         .work = 1000 * static_cast<double>(count),  // For millions a second.
         .unit = "Mlink/s"}};
    for (std::size_t items = 1; items <= std::min<std::size_t>(count, 16'384); items *= 4) {
        const auto launch = [&](const cl::Buffer& ends) {
            return follow(run.lab, next, ends, items, count / items);
        };
        climb(run, ladder, fmt::format("{} at once", items),
              follow_on_cpu(links, items, count / items), launch);
    }
    ladder.print();
}

void compare_paths(demo::Run& run, std::size_t count) {
    const std::vector<cl_uint> values =
        steps::Random{run.seed}.integers<cl_uint>(count, 0, 0xFFFF'FFFF);
    const std::vector<cl_uint> expected =
        steps::with_progress("Scrambling on the CPU", [&] { return scramble_on_cpu(values); });
    const cl::Buffer in = run.lab.upload(values, "in");
    demo::Ladder ladder{
        run,
        {.title = fmt::format("Scrambling {} values, half of them on each side of a branch", count),
         .work = 1000 * static_cast<double>(count),
         .unit = "Mvalue/s"}};
    for (const char* name : {"mixed", "sorted"}) {
        climb(run, ladder, name, expected,
              [&](const cl::Buffer& out) { return scramble(run.lab, name, in, out, count); });
    }
    ladder.print();
}

void compare_layouts(demo::Run& run, std::size_t count) {
    const std::vector<float> masses = steps::Random{run.seed}.integers<float>(count, 1, 9999);
    std::vector<Particle> particles(count);
    std::vector<float> expected(count);
    for (std::size_t i = 0; i < count; ++i) {
        particles[i].mass = masses[i];
        expected[i] = 9.75F * masses[i];  // Exact, for such small whole numbers.
    }
    demo::Ladder ladder{run,
                        {.title = fmt::format("Weighing {} particles", count),
                         .work = 2 * static_cast<double>(steps::size_in_bytes(masses))}};
    const auto weigh_all = [&](const std::string& name, const cl::Buffer& in) {
        climb(run, ladder, name, expected,
              [&](const cl::Buffer& out) { return weigh(run.lab, name, in, out, count); });
    };
    weigh_all("structs", run.lab.upload(particles, "particles"));
    weigh_all("arrays", run.lab.upload(masses, "masses"));
    ladder.print();
}

void compare_tuned(demo::Run& run, std::size_t width, std::size_t height) {
    const steps::Lab& lab = run.lab;
    const std::vector<cl_int> values = steps::with_progress("Making the matrix", [&] {
        return steps::Random{run.seed}.integers<cl_int>(width * height, 0, 999'999'999);
    });
    const std::vector<cl_int> transposed = transpose_on_cpu(values, width, height);
    const std::size_t bytes = steps::size_in_bytes(values);
    const auto compare = [&](const auto& from, const auto& expected, std::size_t rows,
                             std::size_t cols) {
        const cl::Buffer in = lab.upload(from, "in");
        demo::Ladder ladder{run,
                            {.title = fmt::format("Transposing {} x {} integers", cols, rows),
                             .work = 2 * static_cast<double>(bytes)}};
        const auto add = [&](const std::string& name, auto kernels) {
            const auto launch = [&](const cl::Buffer& out) {
                return kernels.enqueue(lab.queue, {in, out, rows, cols});
            };
            climb(run, ladder, name, expected, launch, rows);
        };
        if (const std::optional<tuned::ForGpu> for_gpu = tuned::ForGpu::build(lab)) {
            add("for a GPU", *for_gpu);
        } else {
            fmt::print("Skipped: the kernels for a GPU need larger groups or more local memory\n");
        }
        add("for a CPU", tuned::ForCpu{lab});
        const cl::Buffer copy = lab.output<cl_int>(from.size());
        ladder.print(run.time("a copy", [&] { return demo::copy_ms(lab, in, copy, bytes); }));
    };
    compare(values, transposed, height, width);
    compare(transposed, values, width, height);
}

}  // namespace inside_a_gpu
