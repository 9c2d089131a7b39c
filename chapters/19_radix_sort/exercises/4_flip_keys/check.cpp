#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto there_and_back = [&](const Uints& keys, bool is_float) {
        const Uints flipped = tabulate<cl_uint>(keys.size(), [&](auto i) {
            return keys[i] ^ (is_float && keys[i] >> 31U == 1 ? 0xFFFF'FFFFU : 0x8000'0000U);
        });
        // A second read of a key could find it flipped, where the project passes one buffer twice.
        const Target once_each{.global = 2 * keys.size()};
        for (const bool undo : {false, true}) {
            trials.launch(
                {fmt::format("{}, is_float {:d} and undo {:d}", label(keys.size()), is_float, undo),
                 {keys.size()},
                 {256},
                 {input(undo ? flipped : keys), value<cl_uint>(keys.size()),
                  value<cl_uint>(is_float), value<cl_uint>(undo), output(undo ? keys : flipped)},
                 keys.size() > 256 ? std::optional{once_each} : std::nullopt});
        }
    };
    // As floats: 0, 1, infinity and a NaN, each with both signs.
    const Uints edges{0x0000'0000, 0x8000'0000, 0x3F80'0000, 0xBF80'0000,
                      0x7F80'0000, 0xFF80'0000, 0x7FFF'FFFF, 0xFFFF'FFFF};
    for (const bool is_float : {false, true}) {
        there_and_back(edges, is_float);
        there_and_back(trials.random.integers<cl_uint>(trials.large(257), 0, 0xFFFF'FFFF),
                       is_float);
    }
}
