// The components together with a user's own kernel: attention, with no wait before the result.
#include <cmath>
#include <utility>
#include <vector>

#include <steps/fast_matmul.hpp>
#include <steps/reduction.hpp>
#include <steps/transpose.hpp>

#include "own_queue.hpp"
#include "support/test.hpp"

using namespace steps::test;

namespace {

using Floats = std::vector<float>;

constexpr std::size_t depth = 24;  // The floats in a query, a key and a value.

constexpr steps::KernelFile softmax_file{"softmax.cl", R"(
    __kernel void softmax(__global float* scores, __global const float* largest, uint cols) {
        __global float* row = scores + get_global_id(0) * cols;
        float sum = 0;
        for (uint i = 0; i < cols; ++i) {
            row[i] = exp(row[i] - *largest);
            sum += row[i];
        }
        for (uint i = 0; i < cols; ++i) {
            row[i] /= sum;
        }
    })"};

/// Each has a row of `depth` floats for each query, or for each key.
struct Head {
    Floats queries;
    Floats keys;
    Floats values;
};

/// queries + softmax(queries * transposed keys / sqrt(depth)) * values, by plain loops.
std::vector<double> attend_on_cpu(const Head& head) {
    std::vector<double> result(head.queries.begin(), head.queries.end());
    for (std::size_t query = 0; query < result.size(); query += depth) {
        std::vector<double> mixed(depth);
        double sum = 0;
        for (std::size_t key = 0; key < head.keys.size(); key += depth) {
            double score = 0;
            for (std::size_t i = 0; i < depth; ++i) {
                score += static_cast<double>(head.queries[query + i]) * head.keys[key + i];
            }
            const double weight = std::exp(score / std::sqrt(depth));
            sum += weight;
            for (std::size_t i = 0; i < depth; ++i) {
                mixed[i] += weight * head.values[key + i];
            }
        }
        for (std::size_t i = 0; i < depth; ++i) {
            result[query + i] += mixed[i] / sum;
        }
    }
    return result;
}

}  // namespace

TEST_CASE_FIXTURE(OwnQueue,
                  "attention of several lengths is right with no wait between the calls") {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> softmax{lab.build({softmax_file}),
                                                               "softmax"};
    const float scale = 1 / std::sqrt(static_cast<float>(depth));
    const std::pair<std::size_t, std::size_t> lengths[] = {{1, 1}, {1, 131}, {67, 45}, {5, 9}};
    std::vector<Head> heads;
    std::vector<std::vector<cl::Buffer>> uploaded;
    for (const auto& [queries, keys] : lengths) {
        const Head& head = heads.emplace_back(Head{random.floats(queries * depth, -1, 1),
                                                   random.floats(keys * depth, -1, 1),
                                                   random.floats(keys * depth, -1, 1)});
        uploaded.push_back(
            {lab.upload(head.queries), lab.upload(head.keys), lab.upload(head.values)});
    }

    // All lengths use the same three buffers, as a user's program would.
    const cl::Buffer scores = lab.output<float>(67 * 45);
    const cl::Buffer largest = lab.output<float>(1);
    const cl::Buffer transposed = lab.output<float>(131 * depth);
    for (std::size_t i = 0; i < heads.size(); ++i) {
        const auto [queries, keys] = lengths[i];
        const cl::Buffer& q = uploaded[i][0];
        steps::matmul(lab, q, uploaded[i][1], scores, queries, keys, depth,
                      {.transpose_b = true, .alpha = scale});
        steps::reduce_max(lab, scores, queries * keys, largest);
        softmax(cl::EnqueueArgs{lab.queue, cl::NDRange{queries}, cl::NDRange{1}}, scores, largest,
                static_cast<cl_uint>(keys));
        // The option undoes the call, so the two must agree on what a transposed matrix is.
        steps::transpose(lab, uploaded[i][2], transposed, keys, depth);
        steps::matmul(lab, scores, transposed, q, queries, depth, keys,
                      {.transpose_b = true, .beta = 1});
    }
    for (std::size_t i = 0; i < heads.size(); ++i) {
        CAPTURE(i);
        check_matches(steps::compare(lab.download<float>(uploaded[i][0]), attend_on_cpu(heads[i]),
                                     {.absolute = 1e-5}));
    }
}
