#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t heads, std::size_t kv_heads, std::size_t pairs,
                           std::size_t first, std::size_t tokens) {
        const std::size_t size = 2 * pairs;
        const std::size_t positions = first + tokens + 1;
        const Floats qkv = halved(trials.digits<float>(tokens * (heads + 2 * kv_heads) * size));
        // These are not the cosines and sines of any angles, but they keep the results exact.
        const Floats cosines = halved(trials.digits<float>(positions * pairs));
        const Floats sines = halved(trials.digits<float>(positions * pairs));
        const Floats old_cache(positions * kv_heads * size, 99);
        Floats queries(tokens * heads * size);
        Floats keys = old_cache;
        Floats values = old_cache;

        const float* from = qkv.data();
        for (std::size_t token = 0; token < tokens; ++token) {
            const std::size_t position = first + token;
            const auto turn = [&](float* to, std::size_t count) {
                for (; count > 0; --count, from += size, to += size) {
                    for (std::size_t i = 0; i < pairs; ++i) {
                        const float cosine = cosines[position * pairs + i];
                        const float sine = sines[position * pairs + i];
                        to[i] = from[i] * cosine - from[i + pairs] * sine;
                        to[i + pairs] = from[i] * sine + from[i + pairs] * cosine;
                    }
                }
            };
            turn(&queries[token * heads * size], heads);
            turn(&keys[position * kv_heads * size], kv_heads);
            std::copy_n(from, kv_heads * size, &values[position * kv_heads * size]);
            from += kv_heads * size;
        }
        trials.launch(
            {fmt::format(
                 "heads = {}, kv_heads = {}, pairs = {}, first_position = {} and tokens = {}",
                 heads, kv_heads, pairs, first, tokens),
             {qkv.size() / 2},
             {tokens == 3 ? 4U : 64U},
             {input(qkv), input(cosines), input(sines), output(queries, heads * size),
              in_out(old_cache, keys, kv_heads * size), in_out(old_cache, values, kv_heads * size),
              value<cl_uint>(heads), value<cl_uint>(kv_heads), value<cl_uint>(pairs),
              value<cl_uint>(first), value<cl_uint>(tokens)}});
    };
    trial(2, 1, 2, 1, 1);
    trial(1, 1, 1, 0, 1);
    trial(6, 2, 3, 4, 3);
    trial(9, 3, 32, 2, 1);
    trial(1, 1, 1, trials.large(5), 2);
    trial(2, 1, 1, 0, trials.large(19));
}
