#include "peers.hpp"

#if BENCH_WITH_OPENBLAS
#include <algorithm>
#include <memory>

#if BENCH_WITH_TBB
#include <tbb/parallel_for.h>
#endif

#include "openblas_peer.hpp"
#endif

namespace bench::transpose {

#if BENCH_WITH_OPENBLAS

void add_openblas(Trial& trial, const Problem& problem) {
    if (!start_openblas(trial)) {
        return;
    }
    const auto output = std::make_shared<std::vector<float>>(problem.values.size());
    // Transposes band number `band` of `bands`, which are cut across the longer side.
    const auto transpose = [&problem, output](std::size_t band, std::size_t bands) {
        const bool is_tall = problem.rows > problem.cols;
        const std::size_t side = std::max(problem.rows, problem.cols);
        const std::size_t first = side * band / bands;
        const auto length = static_cast<blasint>(side * (band + 1) / bands - first);
        const auto rows = static_cast<blasint>(problem.rows);
        const auto cols = static_cast<blasint>(problem.cols);
        if (length > 0) {
            cblas_somatcopy(CblasRowMajor, CblasTrans, is_tall ? length : rows,
                            is_tall ? cols : length, 1,
                            &problem.values[is_tall ? first * problem.cols : first], cols,
                            &(*output)[is_tall ? first : first * problem.rows], rows);
        }
    };
    const auto poison = [output] { std::ranges::fill(*output, steps::poison_value<float>()); };
    const auto check = [&problem, output] {
        return steps::compare(*output, problem.expected, problem.rows);
    };
    trial.add(
        {.name = "openblas", .poison = poison, .run = [=] { transpose(0, 1); }, .check = check});
#if BENCH_WITH_TBB
    const auto in_bands = [transpose, bands = trial.cores()] {
        tbb::parallel_for(std::size_t{0}, bands, [&](std::size_t band) { transpose(band, bands); });
    };
    trial.add({.name = "openblas-bands", .poison = poison, .run = in_bands, .check = check});
#else
    trial.note_absent("openblas-bands", "it needs TBB, which is not installed");
#endif
}

#else

void add_openblas(Trial& trial, const Problem& /*problem*/) {
    trial.note_absent("OpenBLAS");
}

#endif

}  // namespace bench::transpose
