#include "sgemm.hpp"

#if BENCH_WITH_CLBLAST

#include <clblast.h>
#include <fmt/format.h>
#include <steps/error.hpp>

namespace bench::sgemm {
namespace {

constexpr auto row_major = clblast::Layout::kRowMajor;
constexpr auto as_is = clblast::Transpose::kNo;

void check(clblast::StatusCode status) {
    if (status != clblast::StatusCode::kSuccess) {
        throw steps::EnvironmentError{
            fmt::format("CLBlast failed with status {}", static_cast<int>(status))};
    }
}

}  // namespace

void add_clblast(Trial& trial, const Product& product) {
    trial.note_version("CLBlast", fmt::format("{}.{}.{}, shipped parameters", CLBLAST_VERSION_MAJOR,
                                              CLBLAST_VERSION_MINOR, CLBLAST_VERSION_PATCH));
    const std::size_t m = product.sizes.m;
    const std::size_t n = product.sizes.n;
    const std::size_t k = product.sizes.k;

    // Like ours, its scratch memory is made once, outside the time.
    std::size_t scratch_bytes = 0;
    check(clblast::GemmTempBufferSize<float>(row_major, as_is, as_is, m, n, k, 0, k, 0, n, 0, n,
                                             &trial.lab.queue(), scratch_bytes));
    const cl::Buffer scratch =
        scratch_bytes == 0 ? cl::Buffer{}
                           : cl::Buffer{trial.lab.context, CL_MEM_READ_WRITE, scratch_bytes};
    trial.add_opencl(
        "clblast", product.c,
        [&trial, &product, m, n, k, scratch] {
            check(clblast::Gemm(row_major, as_is, as_is, m, n, k, 1.0F, product.a(), 0, k,
                                product.b(), 0, n, 0.0F, product.c(), 0, n, &trial.lab.queue(),
                                nullptr, scratch()));
        },
        [&] { return product.problem.check(trial.lab.download<float>(product.c)); });
}

}  // namespace bench::sgemm

#else

void bench::sgemm::add_clblast(Trial& trial, const Product& /*product*/) {
    trial.note_absent("CLBlast");
}

#endif
