#include "inspect/model/costs.hpp"

#include <algorithm>

namespace inspect {
namespace {

using Sorted = std::span<const Touch>;

Count divide_up(Count count, Count size) {
    return (count + size - 1) / size;
}

/// Cuts memory into pieces of `size` bytes, and calls `use(first, end)` for each run of touched
/// pieces. A piece comes up once, however many lanes touch it.
template <class Use>
void for_each_run(Sorted touches, Count size, Use use) {
    Count done = 0;
    for (const Touch& touch : touches) {
        const Count first = std::max(done, touch.address / size);
        done = std::max(first, divide_up(touch.address + touch.bytes, size));
        use(first, done);
    }
}

Count count_pieces(Sorted touches, Count size) {
    Count pieces = 0;
    for_each_run(touches, size, [&](Count first, Count end) { pieces += end - first; });
    return pieces;
}

Cost sectors(Sorted touches) {
    return {count_pieces(touches, sector_bytes), divide_up(count_pieces(touches, 1), sector_bytes)};
}

/// In one pass each bank serves one word, to all the lanes that want it.
Cost passes(Sorted touches) {
    std::array<Count, banks> words{};
    for_each_run(touches, bank_bytes, [&](Count first, Count end) {
        for (Count word = first; word < end; ++word) {
            ++words[word % banks];
        }
    });
    return {*std::max_element(words.begin(), words.end()),
            divide_up(count_pieces(touches, bank_bytes), banks)};
}

Count most_on_one_address(Sorted touches) {
    Count most = 1;
    Count run = 1;
    for (std::size_t i = 1; i < touches.size(); ++i) {
        run = touches[i].address == touches[i - 1].address ? run + 1 : 1;
        most = std::max(most, run);
    }
    return most;
}

/// Even lanes that update the same word go one after another.
Count most_on_one_bank(Sorted touches) {
    std::array<Count, banks> lanes{};
    for (const Touch& touch : touches) {
        ++lanes[touch.address / bank_bytes % banks];
    }
    return *std::max_element(lanes.begin(), lanes.end());
}

Count different_addresses(Sorted touches) {
    Count count = 1;
    for (std::size_t i = 1; i < touches.size(); ++i) {
        count += touches[i].address != touches[i - 1].address ? 1 : 0;
    }
    return count;
}

}  // namespace

Cost cost_of(Access access, std::span<const Touch> touches) {
    std::vector<Touch> sorted(touches.begin(), touches.end());
    std::sort(sorted.begin(), sorted.end(),
              [](const Touch& a, const Touch& b) { return a.address < b.address; });
    switch (access) {
        case Access::global_load:
        case Access::global_store:
            return sectors(sorted);
        case Access::local_load:
        case Access::local_store:
            return passes(sorted);
        case Access::global_atomic:
            return {most_on_one_address(sorted)};
        case Access::local_atomic:
            return {most_on_one_bank(sorted), divide_up(sorted.size(), banks)};
        case Access::constant_load:
        case Access::branch:
            return {different_addresses(sorted)};
        case Access::barrier:
            break;
    }
    return {};
}

}  // namespace inspect
