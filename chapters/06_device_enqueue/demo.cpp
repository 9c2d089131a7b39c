#include "demo.hpp"

namespace device_enqueue {
namespace {

/// Runs the chunks, leaves what they gave in `result`, and checks that.
steps::Check try_chunks(demo::Run& run, Mode mode, const std::vector<float>& a,
                        const std::vector<float>& b, std::size_t chunks, Result& result) {
    return run.attempt("the chunks", [&]() -> steps::Check {
        result = scale(run.lab, mode, a, b, chunks);
        if (result.unreported != 0) {
            return {false,
                    fmt::format("the parent wrote no status for {} chunks", result.unreported)};
        }
        // [begin tolerance]
        std::vector<double> expected(a.size());
        for (std::size_t i = 0; i < a.size(); ++i) {
            expected[i] = 2.3 * a[i] * b[i];
        }
        // Three roundings: 2.3 itself as a float, and two multiplications.
        return steps::compare(result.c, expected, {.relative = steps::rounding_error(3)});
        // [end tolerance]
    });
}

void print_launches(Mode mode, const Result& result) {
    if (mode == Mode::host) {
        fmt::print("Children: {} launched by the host, 0 enqueued by the device\n", result.by_host);
    } else {
        fmt::print("Children: {} enqueued by the device, {} refused and launched by the host\n",
                   result.by_device, result.by_host);
    }
}

}  // namespace

void worked_example(demo::Run& run, Mode mode) {
    constexpr std::size_t chunks = 3;
    const std::vector<float> a{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    Result result;
    const steps::Check check =
        try_chunks(run, mode, a, std::vector<float>(a.size(), 10), chunks, result);

    fmt::print("\nC = 2.3 * A * B, where A is 1 to 10 and B is all 10\n");
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
        const cl_uint first = chunk_start(chunk, chunks, a.size());
        const cl_uint end = chunk_start(chunk + 1, chunks, a.size());
        fmt::print("  chunk {}, elements {} to {}:", chunk, first, end - 1);
        for (cl_uint i = first; i < end; ++i) {
            fmt::print(" {:4g}", result.c[i]);
        }
        fmt::print("\n");
    }
    fmt::print("\n");
    print_launches(mode, result);
    run.verdict.add("worked example", check);
}

void check_random(demo::Run& run, Mode mode, std::size_t size, std::size_t chunks) {
    steps::Random random{run.seed};
    const auto draw = [&] { return random.floats(size, -100, 100); };
    const std::vector<float> a = steps::with_progress("Making A", draw);
    const std::vector<float> b = steps::with_progress("Making B", draw);
    Result result;
    const steps::Check check = try_chunks(run, mode, a, b, chunks, result);
    print_launches(mode, result);
    run.verdict.add(fmt::format("random {} in {} chunks", size, chunks), check);
}

}  // namespace device_enqueue
