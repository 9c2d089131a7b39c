#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 32;
    std::size_t size = 64;
    const auto trial = [&](std::size_t heads, std::size_t kv_heads, std::size_t first,
                           std::size_t tokens, float offset = 0,
                           std::optional<Target> target = {}) {
        Floats queries = halved(halved(trials.digits<float>(tokens * heads * size)));
        // The cache has one more row, which no token may look at.
        Floats keys = halved(halved(trials.digits<float>((first + tokens + 1) * kv_heads * size)));
        const Floats values = halved(trials.digits<float>(keys.size()));
        // The first elements of a query and a key add the same large number to every score.
        for (std::size_t i = 0; i < keys.size() && offset != 0; i += size) {
            keys[i] = 32;
            queries[i % queries.size()] = offset;
        }

        Floats out;
        for (std::size_t head = 0; head < tokens * heads; ++head) {
            const auto cached = [&](std::size_t position) {
                return (position * kv_heads + head % heads / (heads / kv_heads)) * size;
            };
            const float* query = &queries[head * size];
            Numbers weights = tabulate<double>(first + head / heads + 1, [&](auto position) {
                return std::inner_product(query, query + size, &keys[cached(position)], 0.0) /
                       std::sqrt(static_cast<double>(size));
            });
            const double largest = std::ranges::max(weights);
            for (double& weight : weights) {
                weight = std::exp(weight - largest);
            }
            const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
            for (std::size_t i = 0; i < size; ++i) {
                double sum = 0;
                for (std::size_t position = 0; position < weights.size(); ++position) {
                    sum += weights[position] * values[cached(position) + i];
                }
                out.push_back(static_cast<float>(sum / total));
            }
        }
        trials.launch(
            {fmt::format("heads = {}, kv_heads = {}, first_position = {} and {} tokens{}", heads,
                         kv_heads, first, tokens, offset == 0 ? "" : ", with scores far from 0"),
             {tokens * heads * group},
             {group},
             {as_vectors(input(queries), 8), as_vectors(input(keys), 8),
              as_vectors(input(values), 8), as_vectors(within(output(out, size), 5e-4), 8),
              value<cl_uint>(heads), value<cl_uint>(kv_heads), value<cl_uint>(first)},
             target});
    };
    trial(1, 1, 2, 1);
    trial(1, 1, 0, 1, -32768);
    trial(6, 2, 30, 2);
    trial(1, 1, 36, 1, 32);
    trial(1, 1, 4, 1, -32);
    trial(1, 1, trials.large(80) / 8 + 60, 2);
    trial(1, 1, 63, 1, 0, Target{.method = Method::local_memory});
    size = 16;
    trials.define("HEAD_SIZE", size);
    for (const std::size_t smaller : {4, 1}) {
        group = smaller;
        trials.define("GROUP", group);
        trial(4, 2, 9, 2);
    }
}
