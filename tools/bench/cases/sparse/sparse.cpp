// Chapter 21's sparse matrix times a vector, with even and with uneven rows, beside cuSPARSE and
// PyTorch.
#include "sparse.hpp"

#include <string>

#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "21_sparse_matrix/seeded.hpp"
#include "21_sparse_matrix/sparse_matrix.hpp"
#include "21_sparse_matrix/tuned/product.hpp"
#include "worker.hpp"

namespace bench {
namespace {

using namespace sparse_matrix;

/// On a GPU, PyTorch would only call cuSPARSE.
void add_pytorch_on_cpu(Trial& trial, const sparse::Product& product) {
    if (!trial.use_cpu("PyTorch's sparse product")) {
        return;
    }
    add_pytorch(trial, {.words = "sparse",
                        .write_inputs =
                            [&](const std::filesystem::path& folder) {
                                write_array(folder / "starts", product.matrix.starts);
                                write_array(folder / "columns", product.matrix.columns);
                                write_array(folder / "values", product.matrix.values);
                                write_array(folder / "x", product.x);
                            },
                        .check = [&](const auto& result) { return product.check(result); }});
}

void race(Trial& trial, Rows kind) {
    const steps::Lab& lab = trial.lab;
    const std::size_t rows = trial.size.at(0);
    const std::size_t mean_length = trial.size.at(1);
    const std::uint64_t entry_bytes = steps::element_count(rows, mean_length) * std::uint64_t{4};
    const std::uint64_t row_bytes = (rows + 1) * std::uint64_t{4};
    steps::require_room(lab.device, {entry_bytes, entry_bytes, row_bytes, row_bytes, row_bytes});

    sparse::Product product{seeded_matrix(kind, rows, mean_length, trial.seed),
                            steps::Random{trial.seed + 1}.integers<float>(rows, -4, 4)};
    product.y = multiply(product.matrix, product.x);
    const DeviceMatrix matrix = upload(lab, product.matrix);
    const cl::Buffer x = lab.upload(product.x);
    const cl::Buffer y = lab.output<float>(rows);

    const auto add = [&](const char* name, bool is_best, const Multiply& kernels) {
        trial.add_rung(
            name, is_best, y, [&, kernels] { kernels(x, y); },
            [&] { return product.check(lab.download<float>(y)); });
    };
    if (trial.rungs == Rungs::all) {
        add("item-per-row", false, item_per_row(lab, matrix));
        add("group-per-row", false, group_per_row(lab, matrix));
    }
    add("tuned", true, tuned::Product{lab, matrix});
    sparse::add_cusparse(trial, product);
    add_pytorch_on_cpu(trial, product);
    trial.race(2 * static_cast<double>(entry_bytes));
}

Case make_case(const std::string& name, Rows kind) {
    return {
        .name = name,
        .form = "NxK",
        .unit = "GB/s",
        .largest = {steps::max_elements, 1024},
        .gpu = {.ladder = {{4'000'000, 16}},
                .sweep = {{65'536, 16},
                          {262'144, 5},
                          {100'003, 100},
                          {1'000'000, 16},
                          {200'000, 300},
                          {1'048'576, 64},
                          {16'000'000, 5}}},
        .cpu = {.ladder = {{262'144, 16}},
                .sweep =
                    {{16'384, 16}, {262'144, 5}, {100'003, 100}, {1'000'000, 16}, {4'000'000, 5}}},
        .run = [kind](Trial& trial) { race(trial, kind); }};
}

}  // namespace

Case sparse_even_case() {
    return make_case("sparse_even", Rows::even);
}

Case sparse_uneven_case() {
    return make_case("sparse_uneven", Rows::uneven);
}

}  // namespace bench
