#include "sgemm.hpp"

#if BENCH_WITH_CUBLAS

#include "cublas_handle.hpp"
#include "cuda.hpp"

namespace bench::sgemm {

void add_cublas(Trial& trial, const Product& product) {
    if (!trial.use_cuda("cuBLAS")) {
        return;
    }
    const cublas::Handle handle = cublas::start(trial);

    const cuda::Buffer a{product.problem.a()};
    const cuda::Buffer b{product.problem.b()};
    const cuda::Buffer c{product.sizes.m * product.sizes.n * sizeof(float)};
    const auto run = [handle, a, b, c, sizes = product.sizes] {
        const auto m = static_cast<int>(sizes.m);
        const auto n = static_cast<int>(sizes.n);
        const auto k = static_cast<int>(sizes.k);
        const float one = 1;
        const float zero = 0;
        // cuBLAS stores column after column, so it sees each matrix transposed: ask for B * A.
        cublas::check(cublasSgemm(handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                                  b.data<float>(), n, a.data<float>(), k, &zero, c.data<float>(),
                                  n));
    };
    trial.add({.name = "cublas",
               .poison = [c] { c.poison(); },
               .run = run,
               .wait = cuda::wait,
               .check = [&product, c] { return product.problem.check(c.download<float>()); }});
}

}  // namespace bench::sgemm

#else

void bench::sgemm::add_cublas(Trial& trial, const Product& /*product*/) {
    trial.note_absent("cuBLAS");
}

#endif
