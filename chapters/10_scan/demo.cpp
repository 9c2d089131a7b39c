#include "demo.hpp"

#include <numeric>

#include <steps/device.hpp>

#include "demo/ladder.hpp"
#include "scan.hpp"
#include "tuned/parts.hpp"
#include "tuned/single_pass.hpp"

namespace scan {
namespace {

using Values = std::vector<cl_uint>;

/// The last value is in no exclusive sum, so only the total can show that it was dropped.
Values scan_on_cpu(const Values& values) {
    Values sums(values.size() + 1);
    std::exclusive_scan(values.begin(), values.end(), sums.begin(), cl_uint{0});
    sums.back() = sums[values.size() - 1] + values.back();
    return sums;
}

/// The prefix sums, and after them the total.
Values scan_on_device(const steps::Lab& lab, auto& scanner, const cl::Buffer& values,
                      const cl::Buffer& result) {
    steps::poison(lab.queue, result);
    scanner.enqueue(values, result);
    Values sums = lab.download<cl_uint>(result);
    sums.push_back(scanner.total());
    return sums;
}

/// Gives a tuned rung the functions of a Scanner.
template <class TunedScanner>
struct Tuned {
    const steps::Lab& lab;
    std::size_t count;
    TunedScanner scanner;

    auto enqueue(const cl::Buffer& values, const cl::Buffer& result) {
        return scanner.enqueue(lab, values, result, count);
    }
    cl_uint total() const { return scanner.total(lab); }
};

}  // namespace

void worked_example(demo::Run& run) {
    const Values values{3, 1, 4, 1, 5, 9, 2, 6};
    const cl::Buffer buffer = run.lab.upload(values, "values");
    const cl::Buffer result = run.lab.output<cl_uint>(values.size(), "result");
    Scanner scanner{run.lab, rungs().front(), values.size()};
    const auto sums = [&] { return scan_on_device(run.lab, scanner, buffer, result); };
    const auto kept = [&] { return compact(run.lab, buffer, 4); };

    fmt::print("\nvalues             {:2}\nscan, then total   {:2}\nat least 4         {:2}\n\n",
               fmt::join(values, " "), fmt::join(sums(), " "), fmt::join(kept(), " "));
    run.check("worked scan", [&] {
        return steps::compare(sums(), {0, 3, 4, 8, 9, 14, 23, 25, 31});
    });
    run.check("worked compaction", [&] { return steps::compare(kept(), {4, 5, 9, 6}); });
}

void climb_ladder(demo::Run& run, std::size_t size) {
    // No value is zero, so leaving any one out changes every sum after it.
    Values values = steps::with_progress("Making the values", [&] {
        return steps::Random{run.seed}.integers<cl_uint>(size, 1, 999);
    });
    values[size / 2] += 1U << 24;  // Too large for a partial sum that is kept in a short.
    const cl::Buffer buffer = run.lab.upload(values, "values");
    Values expected = scan_on_cpu(values);

    // The bytes that any scan must move: each value in, and each sum out.
    demo::Ladder ladder{run, {.work = 2 * static_cast<double>(steps::size_in_bytes(values))}};
    const auto climb = [&](std::string_view name, auto scanner) {
        const cl::Buffer result = run.lab.output<cl_uint>(size, "result");
        const auto test = [&] {
            return steps::compare(scan_on_device(run.lab, scanner, buffer, result), expected);
        };
        ladder.climb({.name = std::string{name},
                      .tests = {{fmt::format("{} sums and their total", size), test}},
                      .measure = [&] { return steps::event_ms(scanner.enqueue(buffer, result)); }});
    };
    for (const Rung& rung : rungs()) {
        climb(rung.name, Scanner{run.lab, rung, size});
    }
    using namespace tuned;
    if (ladder.can_climb(SinglePassScanner::name, SinglePassScanner::extension)) {
        climb(SinglePassScanner::name,
              Tuned<SinglePassScanner>{run.lab, size, SinglePassScanner{run.lab}});
    }
    if (!steps::is_gpu(run.lab.device)) {  // On a GPU, one work-item could run for many seconds.
        const std::size_t cores = run.lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
        climb(PartScanner::name, Tuned<PartScanner>{run.lab, size, PartScanner{run.lab, cores}});
    }

    // At least the last value is kept, so a kernel that stops one short cannot pass.
    const cl_uint least = std::min<cl_uint>(values.back(), 500);
    expected = values;
    std::erase_if(expected, [least](cl_uint value) { return value < least; });
    run.check("compaction",
              [&] { return steps::compare(compact(run.lab, buffer, least), expected); });
    ladder.print();
}

}  // namespace scan
