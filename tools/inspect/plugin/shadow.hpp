// What has happened to each byte of an array: whether it is set, and who used it last.
//
// Oclgrind's own searches cannot serve. The one for unset values crashes on vectors, and the one
// for races makes a run up to six times as long, with memory that grows with every race.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

namespace inspect {

enum class Use { load, store, atomic };

/// Numbers work-items group by group, and launch after launch. 0 is nobody.
using Stamp = std::uint32_t;

/// Who makes an access, and when.
struct Actor {
    Stamp item = 0;
    Stamp launch_start = 0;
    Stamp group_start = 0;
    Stamp group_end = 0;
    std::uint32_t phase = 0;  ///< How many barriers have ordered this kind of memory in the group.
    std::uint32_t operation = 0;
};

/// An earlier access that nothing orders before this one.
struct Rival {
    Use use = Use::load;
    Stamp item = 0;  ///< 0 if all that is known is that it was in another group.
    std::uint32_t operation = 0;
};

/// What one access has met.
struct Encounter {
    std::optional<Rival> race;
    Stamp earlier_writer = 0;  ///< For a store: another work-item of the launch that stored here.
};

/// Bytes out of bounds are ignored: they are for Oclgrind to report. Threads may use different
/// words of 4 bytes at once.
class Shadow {
public:
    static constexpr std::size_t word_bytes = 4;

    Shadow(std::size_t bytes, bool is_shared);

    void set(std::size_t offset, std::size_t bytes);

    /// True if not one of the bytes has been set.
    bool is_unset(std::size_t offset, std::size_t bytes) const;

    /// Notes an access to an array that is shared. A store gives its `data`, since work-items may
    /// all store the same value.
    void access(Use use, std::size_t offset, std::size_t bytes, const std::uint8_t* data,
                const Actor& actor, Encounter& met);

private:
    /// One use of a word or byte. Of several in no fixed order, the first is kept.
    struct Mark {
        Stamp item;
        std::uint32_t phase;
        std::uint32_t value;
        std::uint32_t operation : 31;
        std::uint32_t other_groups : 1;  ///< Another group of the launch has used it so too.
    };

    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    /// From calloc, so that the pages which are never used take no memory.
    template <class Element>
    using Zeros = std::unique_ptr<Element[], Free>;

    bool holds(std::size_t offset, std::size_t bytes) const;
    Mark& mark(Use use, std::size_t word, std::size_t byte);
    bool has_had(Use use) const;
    void split(std::size_t word);
    void visit(Use use, std::size_t word, std::size_t byte, std::uint32_t value, const Actor& actor,
               Encounter& met);

    std::size_t bytes_;
    std::size_t words_;
    Zeros<std::uint8_t> states_;  ///< For each word, a bit for each byte that is set, and is_split.
    Zeros<Mark> marks_;           ///< Until a word is split, its first byte's marks stand for all.
    std::array<std::atomic<bool>, 3> uses_{};
};

}  // namespace inspect
