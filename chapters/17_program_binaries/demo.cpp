#include "demo.hpp"

#include <array>
#include <numeric>

#include <steps/system.hpp>

#include "binary_cache.hpp"
#include "demo/temporary_folder.hpp"
#include "spirv.hpp"

#ifdef STEPS_HAS_SPIRV_MODULES
#include "embedded_kernels.hpp"
#endif

namespace program_binaries {
namespace {

namespace fs = std::filesystem;
using Values = std::vector<cl_uint>;

/// One way in which the program was got.
struct Start {
    std::string name;
    std::string origin;
    cl::Program program;
    double build_ms = 0;
};

Values fibonacci_on_cpu(Values places) {
    Values table{0, 1};
    for (const cl_uint last = *std::max_element(places.begin(), places.end());
         table.size() <= last;) {
        table.push_back(table.back() + table[table.size() - 2]);
    }
    for (cl_uint& place : places) {
        place = table[place];
    }
    return places;
}

std::string describe(const Cached& cached) {
    if (cached.found == State::unused) {
        return "entry unused: compiled, since the source may read other files";
    }
    constexpr std::array states{"missing", "foreign", "damaged", "stale", "fresh", "refused"};
    const char* outcome =
        cached.file.empty() ? "compiled, but the driver gave no binary" : "compiled and stored";
    return fmt::format("entry {}: {}", states.at(static_cast<std::size_t>(cached.found)),
                       cached.found == State::fresh ? "loaded" : outcome);
}

}  // namespace

std::vector<steps::KernelFile> own_modules() {
#ifdef STEPS_HAS_SPIRV_MODULES
    return {kernels::from_c, kernels::from_cpp};
#else
    return {};
#endif
}

void compare_starts(demo::Run& run, const Source& source, const fs::path& cache,
                    const std::vector<steps::KernelFile>& modules, demo::SizeOption size) {
    const Values places =
        steps::Random{run.seed}.integers<cl_uint>(size.value_or(default_size), 0, 99'999);
    const Values expected = fibonacci_on_cpu(places);
    Values example(size ? 1 : 11);
    std::iota(example.begin(), example.end(), 0);

    std::vector<Start> starts;
    // A start happens once, so there is no warm-up and no median.
    const auto build = [&](const std::string& name, const auto& make_program) {
        const steps::Progress progress{"Building " + name};
        Start& start = starts.emplace_back(Start{name});
        start.build_ms = steps::wall_ms([&] { start.program = make_program(); });
    };

    std::optional<demo::TemporaryFolder> temporary;
    const fs::path folder = cache.empty() ? temporary.emplace().path() : cache;
    Cached cached{};
    for (const char* name : {"first start", "second start"}) {
        build(name, [&] { return (cached = build_cached(run.lab, folder, source)).program; });
        starts.back().origin = describe(cached);
    }
    temporary.reset();  // Before any launch, so that Ctrl-C can stop a kernel that never ends.
    for (const steps::KernelFile& module : modules) {
        build(std::string{module.path}, [&] { return build_spirv(run.lab, module); });
        starts.back().origin = "SPIR-V";
    }

    std::string table =
        fmt::format("{:<16}{:>10}{:>18}\n", "program", "build ms", "first launch ms");
    for (const Start& start : starts) {
        const steps::Progress progress{"Launching " + start.name};
        const double launch_ms =
            steps::wall_ms([&] { fibonacci(run.lab, start.program, example); });
        table += fmt::format("{:<16}{:>10.1f}{:>18.1f}   {}\n", start.name, start.build_ms,
                             launch_ms, start.origin);
    }

    if (!size) {
        const auto numbers = [&] { return fibonacci(run.lab, cached.program, example); };
        fmt::print("\nFibonacci numbers 0 to 10: {}\n\n", fmt::join(numbers(), " "));
        run.check("worked example", [&] {
            return steps::compare(numbers(), {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55});
        });
    }
    for (const Start& start : starts) {
        run.check(start.name, [&] {
            return steps::compare(fibonacci(run.lab, start.program, places), expected);
        });
    }
    fmt::print("\n{}\n", table);
    if (!cache.empty() && !cached.file.empty()) {
        fmt::print("Cache entry: {}\n", steps::to_text(cached.file));
    }
}

}  // namespace program_binaries
