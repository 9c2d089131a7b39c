#include "peers.hpp"

#if BENCH_WITH_CUBLAS
#include "cublas_handle.hpp"
#include "cuda.hpp"
#endif

namespace bench::transpose {

#if BENCH_WITH_CUBLAS

void add_cublas(Trial& trial, const Problem& problem) {
    if (!trial.use_cuda("cuBLAS")) {
        return;
    }
    const cublas::Handle handle = cublas::start(trial);
    const cuda::Buffer input{problem.values};
    const cuda::Buffer output{input.bytes()};
    const auto run = [handle, input, output, &problem] {
        const auto rows = static_cast<int>(problem.rows);
        const auto cols = static_cast<int>(problem.cols);
        const float one = 1;
        const float zero = 0;
        // output = 1 * transposed input + 0 * output, where cuBLAS stores column after column.
        cublas::check(cublasSgeam(handle.get(), CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one,
                                  input.data<float>(), cols, &zero, output.data<float>(), rows,
                                  output.data<float>(), rows));
    };
    const auto check = [output, &problem] {
        return steps::compare(output.download<float>(), problem.expected, problem.rows);
    };
    trial.add({.name = "cublas",
               .poison = [output] { output.poison(); },
               .run = run,
               .wait = cuda::wait,
               .check = check});
}

#else

void add_cublas(Trial& trial, const Problem& /*problem*/) {
    trial.note_absent("cuBLAS");
}

#endif

}  // namespace bench::transpose
