#include "inspect/plugin/shadow.hpp"

#include <algorithm>
#include <cstring>
#include <new>

namespace inspect {
namespace {

constexpr std::array all_uses{Use::load, Use::store, Use::atomic};
constexpr std::size_t word_bytes = Shadow::word_bytes;
constexpr unsigned whole_word = (1U << word_bytes) - 1;
constexpr unsigned is_split = 1U << word_bytes;

template <class Element>
Element* zeros(std::size_t count) {
    void* memory = std::calloc(std::max<std::size_t>(count, 1), sizeof(Element));
    return memory != nullptr ? static_cast<Element*>(memory) : throw std::bad_alloc{};
}

/// Calls `use(word, bits)` for each word that the bytes lie in, with a bit for each of them.
void for_each_word(std::size_t offset, std::size_t bytes, auto use) {
    for (const std::size_t end = offset + bytes; offset < end;) {
        const std::size_t count = std::min(end - offset, word_bytes - offset % word_bytes);
        use(offset / word_bytes, ((1U << count) - 1) << offset % word_bytes);
        offset += count;
    }
}

bool is_in_group(Stamp item, const Actor& actor) {
    return actor.group_start <= item && item < actor.group_end;
}

}  // namespace

Shadow::Shadow(std::size_t bytes, bool is_shared)
    : bytes_{bytes},
      words_{(bytes + word_bytes - 1) / word_bytes},
      states_{zeros<std::uint8_t>(words_)},
      marks_{is_shared ? zeros<Mark>(all_uses.size() * word_bytes * words_) : nullptr} {}

bool Shadow::holds(std::size_t offset, std::size_t bytes) const {
    return bytes > 0 && offset + bytes <= bytes_;
}

Shadow::Mark& Shadow::mark(Use use, std::size_t word, std::size_t byte) {
    return marks_[(byte * all_uses.size() + static_cast<std::size_t>(use)) * words_ + word];
}

bool Shadow::has_had(Use use) const {
    return uses_[static_cast<std::size_t>(use)];
}

void Shadow::set(std::size_t offset, std::size_t bytes) {
    if (holds(offset, bytes)) {
        for_each_word(offset, bytes, [&](std::size_t word, unsigned bits) {
            states_[word] |= static_cast<std::uint8_t>(bits);
        });
    }
}

bool Shadow::is_unset(std::size_t offset, std::size_t bytes) const {
    if (!holds(offset, bytes)) {
        return false;
    }
    unsigned set = 0;
    for_each_word(offset, bytes,
                  [&](std::size_t word, unsigned bits) { set |= states_[word] & bits; });
    return set == 0;
}

void Shadow::split(std::size_t word) {
    if ((states_[word] & is_split) != 0) {
        return;
    }
    states_[word] |= is_split;
    for (const Use use : all_uses) {
        if (has_had(use) && mark(use, word, 0).item != 0) {
            const Mark whole = mark(use, word, 0);
            std::array<std::uint8_t, word_bytes> values{};
            std::memcpy(values.data(), &whole.value, word_bytes);
            for (std::size_t byte = 0; byte < word_bytes; ++byte) {
                (mark(use, word, byte) = whole).value = values[byte];
            }
        }
    }
}

void Shadow::visit(Use use, std::size_t word, std::size_t byte, std::uint32_t value,
                   const Actor& actor, Encounter& met) {
    const auto is_recent = [&](const Mark& old) { return old.item >= actor.launch_start; };
    const auto is_unordered = [&](const Mark& old) {
        return is_recent(old) && old.item != actor.item &&
               (old.phase == actor.phase || !is_in_group(old.item, actor));
    };

    for (const Use other : all_uses) {
        if (met.race || !has_had(other) || (other == use && use != Use::store)) {
            continue;
        }
        const Mark& old = mark(other, word, byte);
        if (other == use && old.value == value) {
            continue;
        }
        if (is_unordered(old)) {
            met.race = Rival{other, old.item, old.operation};
        } else if (is_recent(old) && old.other_groups != 0) {
            met.race = Rival{other, 0, old.operation};
        }
    }

    Mark& own = mark(use, word, byte);
    if (use == Use::store && is_recent(own) && own.item != actor.item) {
        met.earlier_writer = own.item;
    }
    if (!is_unordered(own)) {
        own = {actor.item, actor.phase, value, actor.operation & 0x7fff'ffffU,
               is_recent(own) && own.other_groups != 0};
    } else if (!is_in_group(own.item, actor)) {
        own.other_groups = 1;
    }
}

void Shadow::access(Use use, std::size_t offset, std::size_t bytes, const std::uint8_t* data,
                    const Actor& actor, Encounter& met) {
    if (!holds(offset, bytes)) {
        return;
    }
    if (!has_had(use)) {
        uses_[static_cast<std::size_t>(use)] = true;
    }
    for_each_word(offset, bytes, [&](std::size_t word, unsigned bits) {
        const auto visit_part = [&](std::size_t byte, std::size_t count) {
            std::uint32_t value = 0;
            if (data != nullptr) {
                std::memcpy(&value, data + (word * word_bytes + byte - offset), count);
            }
            visit(use, word, byte, value, actor, met);
        };
        if (bits == whole_word && (states_[word] & is_split) == 0) {
            visit_part(0, word_bytes);
            return;
        }
        split(word);
        for (std::size_t byte = 0; byte < word_bytes; ++byte) {
            if ((bits >> byte & 1) != 0) {
                visit_part(byte, 1);
            }
        }
    });
}

}  // namespace inspect
