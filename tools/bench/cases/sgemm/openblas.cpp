#include "sgemm.hpp"

#if BENCH_WITH_OPENBLAS

#include <algorithm>
#include <memory>

#include "openblas_peer.hpp"

namespace bench::sgemm {

void add_openblas(Trial& trial, const Product& product) {
    if (!start_openblas(trial)) {
        return;
    }
    const auto c = std::make_shared<std::vector<float>>(product.sizes.m * product.sizes.n);
    const auto run = [&product, c] {
        const auto m = static_cast<blasint>(product.sizes.m);
        const auto n = static_cast<blasint>(product.sizes.n);
        const auto k = static_cast<blasint>(product.sizes.k);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1,
                    product.problem.a().data(), k, product.problem.b().data(), n, 0, c->data(), n);
    };
    trial.add({.name = "openblas",
               .poison = [c] { std::fill(c->begin(), c->end(), steps::poison_value<float>()); },
               .run = run,
               .check = [&product, c] { return product.problem.check(*c); }});
}

}  // namespace bench::sgemm

#else

void bench::sgemm::add_openblas(Trial& trial, const Product& /*product*/) {
    trial.note_absent("OpenBLAS");
}

#endif
