// Finds commands that use the same bytes in no fixed order.
//
// Commands run one at a time here, so such a program would give right results. What counts is
// each command's past: the commands that OpenCL promises to have ended before it starts.
#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "simulator/driver/ranges.hpp"

namespace driver {

/// A command, as far as the search for races needs it.
struct Stamp {
    /// Its queue's number and then its own, so that a past has about one run for each queue.
    std::uint64_t id = 0;
    Ranges past;       ///< It holds `id` too.
    std::string name;  ///< Such as "clEnqueueReadBuffer".
};

/// The id of a queue's first command. Queues count from 1.
constexpr std::uint64_t ids_for_each_queue = std::uint64_t{1} << 40;

/// The commands that the host knows to have ended. We cannot see how a program's threads wait for
/// each other, so they all share this.
Ranges& host_past();

/// What one command does to one buffer or image.
struct Use {
    Ranges read;
    Ranges written;
    std::string parameter;  ///< In a launch, the kernel's name for it.
};

/// The uses of one buffer, and of its sub-buffers, that a later command may still race with.
class History {
public:
    /// Reports a race if there is one. `buffer` is what the message calls it.
    void add(const Stamp& command, Use use, const std::string& buffer);

    /// Every command that has used it, and their pasts.
    const Ranges& past() const { return past_; }

private:
    struct Record {
        std::uint64_t id;
        std::string command;
        Use use;
    };

    static void check(const Record& earlier, const Record& later, const std::string& buffer);

    std::deque<Record> records_;
    Ranges past_;
};

}  // namespace driver
