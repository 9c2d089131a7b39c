#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::size_t cell_count) {
        const Uints places =
            trials.random.integers<cl_uint>(count, 0, static_cast<std::int64_t>(cell_count) - 1);
        Floats amounts = trials.random.integers<float>(count, 1, 9);
        const Floats before = trials.digits<float>(cell_count);
        Floats after = before;
        for (std::size_t i = 0; i < count; ++i) {
            amounts[i] /= 4;  // Quarters add up exactly, in any order.
            after[places[i]] += amounts[i];
        }
        trials.launch(
            {label(count),
             {count},
             {16},
             {input(places), input(amounts), in_out(before, after), value<cl_uint>(count)}});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, 6);
    }
    trial(trials.large(), trials.large());

    // Work-items that run one at a time never collide, so the values cannot show a missing retry.
    const std::string code = without_comments(trials.answer().text);
    std::string words = code;  // Set apart by spaces, so that "before" is not taken for "for".
    std::ranges::replace_if(
        words, [](char c) { return c != '_' && (c < 'a' || c > 'z'); }, ' ');
    const auto has = [&](const char* word) { return words.find(word) != std::string::npos; };
    const bool is_export = code.empty();  // The playground asks for the trials without an answer.
    Trials::require(
        is_export || (has("_cmpxchg") && (has(" while ") || has(" for ") || has(" goto "))),
        "The values are right here, but on a GPU another work-item can change the cell "
        "between your read and your write. Call atomic_cmpxchg in a loop.");
}
