#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    constexpr cl_uint no_path = 0xFFFF'FFFF;
    for (const std::size_t nodes : trials.lengths()) {
        Uints starts = trials.random.integers<cl_uint>(nodes + 1, nodes == 1 ? 1 : 0, 4);
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        const Uints columns =
            trials.random.integers<cl_uint>(starts.back(), 0, static_cast<std::int64_t>(nodes) - 1);
        const Uints lengths = trials.numbers<cl_uint>(starts.back());
        Uints distances = trials.numbers<cl_uint>(nodes, 0, 40);
        if (nodes == 47) {  // Neither a float nor an int holds these distances.
            for (cl_uint& distance : distances) {
                distance += 3'000'000'000U;
            }
        }
        for (std::size_t node = 1; node < nodes; node += 3) {
            distances[node] = no_path;
        }

        Uints shortest = distances;
        cl_uint improved = 0;
        for (std::size_t node = 0; node < nodes; ++node) {
            for (cl_uint entry = starts[node]; entry < starts[node + 1]; ++entry) {
                if (const cl_uint before = distances[columns[entry]]; before != no_path) {
                    shortest[node] = std::min(shortest[node], before + lengths[entry]);
                }
            }
            improved += shortest[node] < distances[node] ? 1 : 0;
        }
        trials.launch(
            {fmt::format("{} nodes and {} links", nodes, starts.back()),
             {nodes},
             any_group(nodes),
             {input(starts), input(columns), input(lengths), input(distances), output(shortest),
              in_out(Uints{0}, Uints{improved}), value<cl_uint>(nodes)}});
    }
}
