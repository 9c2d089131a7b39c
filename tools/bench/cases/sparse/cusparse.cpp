#include "sparse.hpp"

#if BENCH_WITH_CUSPARSE

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include <cusparse.h>
#include <fmt/format.h>
#include <steps/error.hpp>

#include "cuda.hpp"

namespace bench::sparse {
namespace {

void check(cusparseStatus_t status) {
    if (status != CUSPARSE_STATUS_SUCCESS) {
        throw steps::EnvironmentError{
            fmt::format("cuSPARSE failed: {}", cusparseGetErrorString(status))};
    }
}

struct Arrays {
    cuda::Buffer starts, columns, values, x, y;
};

/// The product with one algorithm. cuSPARSE keeps its analysis with the matrix's descriptor, so
/// two algorithms cannot share one.
class Multiplier {
public:
    Multiplier(Arrays arrays, cusparseSpMVAlg_t algorithm)
        : arrays_{std::move(arrays)}, algorithm_{algorithm} {
        cusparseHandle_t handle = nullptr;
        check(cusparseCreate(&handle));
        handle_.reset(handle, cusparseDestroy);

        const auto rows = static_cast<std::int64_t>(arrays_.y.bytes() / sizeof(float));
        const auto entries = static_cast<std::int64_t>(arrays_.values.bytes() / sizeof(float));
        cusparseSpMatDescr_t matrix = nullptr;
        check(cusparseCreateCsr(&matrix, rows, rows, entries, arrays_.starts.data(),
                                arrays_.columns.data(), arrays_.values.data(), CUSPARSE_INDEX_32I,
                                CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
        matrix_.reset(matrix, cusparseDestroySpMat);
        x_ = describe(arrays_.x, rows);
        y_ = describe(arrays_.y, rows);

        // Like ours, its scratch memory and its analysis of the rows are outside the time.
        std::size_t bytes = 0;
        call(cusparseSpMV_bufferSize, &bytes);
        scratch_ = cuda::Buffer{std::max(bytes, scratch_.bytes())};
        call(cusparseSpMV_preprocess, scratch_.data());
    }

    void operator()() const { call(cusparseSpMV, scratch_.data()); }

private:
    using Vector = std::shared_ptr<cusparseDnVecDescr>;

    static Vector describe(const cuda::Buffer& values, std::int64_t count) {
        cusparseDnVecDescr_t vector = nullptr;
        check(cusparseCreateDnVec(&vector, count, values.data(), CUDA_R_32F));
        return {vector, cusparseDestroyDnVec};
    }

    /// The three functions differ only in their last parameter.
    template <class Function, class Last>
    void call(Function function, Last last) const {
        static constexpr float one = 1;
        static constexpr float zero = 0;
        check(function(handle_.get(), CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix_.get(),
                       x_.get(), &zero, y_.get(), CUDA_R_32F, algorithm_, last));
    }

    Arrays arrays_;
    cuda::Buffer scratch_{sizeof(float)};
    cusparseSpMVAlg_t algorithm_;
    std::shared_ptr<cusparseContext> handle_;
    std::shared_ptr<cusparseSpMatDescr> matrix_;
    Vector x_, y_;
};

}  // namespace

void add_cusparse(Trial& trial, const Product& product) {
    if (!trial.use_cuda("cuSPARSE")) {
        return;
    }
    trial.note_version("cuSPARSE", fmt::format("{}.{}.{}", CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR,
                                               CUSPARSE_VER_PATCH));
    const sparse_matrix::Matrix& matrix = product.matrix;
    const cuda::Buffer y{matrix.rows() * sizeof(float)};
    const Arrays arrays{cuda::Buffer{matrix.starts}, cuda::Buffer{matrix.columns},
                        cuda::Buffer{matrix.values}, cuda::Buffer{product.x}, y};
    for (const auto& [name, algorithm] : {std::pair{"cusparse-alg1", CUSPARSE_SPMV_CSR_ALG1},
                                          std::pair{"cusparse-alg2", CUSPARSE_SPMV_CSR_ALG2}}) {
        trial.add({.name = name,
                   .poison = [y] { y.poison(); },
                   .run = Multiplier{arrays, algorithm},
                   .wait = cuda::wait,
                   .check = [&product, y] { return product.check(y.download<float>()); }});
    }
}

}  // namespace bench::sparse

#else

void bench::sparse::add_cusparse(Trial& trial, const Product& /*product*/) {
    trial.note_absent("cuSPARSE");
}

#endif
