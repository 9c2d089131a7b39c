#include "sgemm.hpp"

#if BENCH_WITH_OPENBLAS

#include <algorithm>
#include <memory>
#include <set>
#include <sstream>

#include <cblas.h>
#include <fmt/format.h>
#include <steps/system.hpp>

namespace bench::sgemm {
namespace {

/// The version, and whatever would make a race against it unfair. Warns of the worst case.
std::string describe_openblas(const cl::Device& device) {
    const std::string core = openblas_get_corename();
    std::string version;
    std::istringstream{openblas_get_config()} >> version >> version;  // "OpenBLAS 0.3.21 ..."
    std::string text =
        fmt::format("{}, {} kernels, {} threads", version, core, openblas_get_num_threads());
    for (const char* variable : {"OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"}) {
        if (!steps::environment_variable(variable).empty()) {
            text += fmt::format(", overridden by {}", variable);
        }
    }
    // On a CPU newer than itself, OpenBLAS can fall back to kernels that use only SSE.
    const std::set<std::string> fallbacks{"Prescott", "Core2", "Nehalem", "Opteron", "Barcelona"};
    if (fallbacks.contains(core) && device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>() > 4) {
        text += ", NOT its best for this CPU";
        fmt::print(stderr,
                   "warning: OpenBLAS is using its slow {} kernels on this CPU. For a fair race, "
                   "set OPENBLAS_CORETYPE to Haswell (AVX2) or SkylakeX (AVX-512).\n",
                   core);
    }
    return text;
}

}  // namespace

void add_openblas(Trial& trial, const Product& product) {
    if (!trial.use_cpu("OpenBLAS")) {
        return;
    }
    openblas_set_num_threads(static_cast<int>(trial.cores()));
    trial.note_version("OpenBLAS", describe_openblas(trial.lab.device));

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
